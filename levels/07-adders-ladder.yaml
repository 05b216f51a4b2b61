# The walls bite. Down past snakes that he can watch from a ledge, then up a ladder with
# one in every rung.
format: 1
name: Adders' ladder
start: {room: lookout, x: 70, y: 31}
rooms:
  lookout:
    outline: pulpit
    mirror: true
    enemies:
      - {kind: snake, x: 80, y: -26, reach: -40}
      - {kind: snake, x: -114, y: -6, reach: 36}
    exits: {down: snout}
  snout:
    outline: snout
    mirror: true
    enemies:
      - {kind: snake, x: 44, y: -2, reach: 36}
      - {kind: snake, x: 102, y: -34, reach: -36}
    exits: {up: lookout, down: landing}
  landing:
    outline: catch-shelf
    mirror: true
    walls: [{left: 64, right: 76, bottom: -76, top: -32}]
    enemies:
      - {kind: snake, x: 84, y: 32, reach: -48}
      - {kind: moth, x: -40, y: -34, vx: -1}
    exits: {right: mesa, up: snout}
  mesa:
    outline: mesa
    mirror: true
    enemies:
      - {kind: snake, x: -28, y: -16, reach: -36}
      - {kind: snake, x: 84, y: 4, reach: -36}
      - {kind: bat, x: 20, y: 44, vx: -1}
    exits: {left: landing, right: foot}
  foot:
    outline: tongue
    enemies:
      - {kind: snake, x: 46, y: -4, reach: 44}
      - {kind: spider, x: -16, y: -14, drop: 54}
    fixtures: [{kind: lantern, x: -20, y: 62}]
    exits: {left: mesa, up: ladder}
  ladder:
    outline: rungs
    mirror: true
    enemies:
      - {kind: snake, x: -8, y: -41, reach: 44}
      - {kind: snake, x: 8, y: 23, reach: -44}
      - {kind: snake, x: 104, y: 46, reach: -36}
    exits: {up: nest, down: foot}
  nest:
    outline: timbered-adit
    walls: [{left: -4, right: 8, bottom: -36, top: 10}]
    enemies: [{kind: snake, x: 106, y: -28, reach: -40}]
    miner: {x: -76, y: -30}
    exits: {down: ladder}
