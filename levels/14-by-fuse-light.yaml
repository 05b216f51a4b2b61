# Most lanterns hang too low to pass. Learn each room before it goes dark, or spend a stick to see
# it again. Magma still glows.
format: 1
name: By fuse light
start: {room: last light, x: 56, y: -25}
rooms:
  last light:
    outline: heart
    walls: [{kind: magma, left: -20, right: -10, bottom: -80, top: -64}]
    fixtures: [{kind: lantern, x: -56, y: 72}]
    exits: {down: warren}
  warren:
    outline: warren
    walls: [{kind: magma, left: -8, right: 12, bottom: -44, top: -36}]
    enemies: [{kind: bat, x: 40, y: -56}]
    fixtures: [{kind: lantern, x: -44, y: 64}]
    exits: {left: roost, right: serpentine, up: last light}
  roost:
    outline: ledged-den
    enemies:
      - {kind: bat, x: -70, y: -16}
      - {kind: bat, x: -30, y: 30, vx: 1}
      - {kind: bat, x: 20, y: -56}
    exits: {right: warren}
  serpentine:
    outline: serpentine
    enemies:
      - {kind: bat, x: -20, y: -12}
      - {kind: bat, x: 20, y: -62, vx: 2}
    fixtures: [{kind: lantern, x: -52, y: 52}]
    exits: {left: warren, right: wellhead}
  wellhead:
    outline: wellhead
    enemies:
      - {kind: snake, x: -20, y: -84, reach: 28}
      - {kind: spider, x: -40, y: 74, drop: 130}
    fixtures: [{kind: lantern, x: -76, y: -44}]
    exits: {left: serpentine, right: blind bend, down: crossroads}
  blind bend:
    outline: weir
    fixtures:
      - {kind: lantern, x: -104, y: -34}
      - {kind: lava, x: -32, y: -82, width: 80}
      - {kind: raft, x: -62, y: -73, span: 60}
    exits: {left: wellhead, down: blind attic}
  blind attic:
    outline: attic
    enemies:
      - {kind: bat, x: -60, y: -56}
      - {kind: bat, x: -60, y: 20, vx: 1}
    fixtures: [{kind: lantern, x: -36, y: -29}]
    exits: {left: crossroads, up: blind bend}
  crossroads:
    outline: crossroads
    enemies: [{kind: moth, x: -20, y: -24, vx: 2}]
    exits: {left: way back, right: blind attic, up: wellhead}
  way back:
    outline: serpentine
    enemies:
      - {kind: spider, x: -76, y: 6, drop: 72}
      - {kind: bat, x: 70, y: 12, vx: 1}
    fixtures: [{kind: lantern, x: 40, y: -54}]
    exits: {left: glimmer, right: crossroads}
  glimmer:
    outline: sunken-loft
    enemies: [{kind: bat, x: -40, y: -20, vx: 2}]
    fixtures: [{kind: lantern, x: 80, y: 62}]
    miner: {x: -60, y: -70}
    exits: {right: way back}
