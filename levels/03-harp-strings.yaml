# Three spiders on three lengths of thread, each on its own beat: shoot them low, or run
# under them high.
format: 1
name: Harp strings
start: {room: gallery, x: -84, y: 31}
rooms:
  gallery:
    outline: pulpit
    enemies:
      - {kind: spider, x: -14, y: 86, drop: 44}
      - {kind: spider, x: 54, y: 74, drop: 70}
    exits: {down: stairs}
  stairs:
    outline: catch-shelf
    enemies:
      - {kind: spider, x: -24, y: 74, drop: 100}
      - {kind: spider, x: -72, y: -36, drop: 34}
    exits: {left: harp, up: gallery}
  harp:
    outline: harp
    enemies:
      - {kind: spider, x: 56, y: -16, drop: 52}
      - {kind: spider, x: 6, y: 20, drop: 88}
      - {kind: spider, x: -46, y: 68, drop: 136}
    exits: {left: stage, right: stairs}
  stage:
    outline: dais
    mirror: true
    walls: [{left: 56, right: 68, bottom: -76, top: -32}]
    enemies: [{kind: spider, x: -76, y: 68, drop: 108}]
    miner: {x: -96, y: -44}
    exits: {right: harp}
