# The walls bite. Down past snakes that he can watch from a ledge, then up a ladder with
# one in every rung. The crawl saves half the climb, and has three.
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
    exits: {down: throats}
  throats:
    outline: two-throats
    enemies:
      - {kind: snake, x: 80, y: 22, reach: -40}
      - {kind: snake, x: -40, y: -60, reach: -32}
    exits: {right: crawl, up: lookout, down: landing}
  crawl:
    outline: crawl
    enemies:
      - {kind: snake, x: -36, y: -48, reach: -40}
      - {kind: snake, x: 44, y: -48, reach: -44}
      - {kind: snake, x: 12, y: 4, reach: 48}
    exits: {left: throats, right: ladder}
  landing:
    outline: catch-shelf
    mirror: true
    walls: [{left: 64, right: 76, bottom: -76, top: -32}]
    enemies: [{kind: snake, x: 84, y: 32, reach: -48}]
    exits: {right: mesa, up: throats}
  mesa:
    outline: mesa
    mirror: true
    enemies:
      - {kind: snake, x: -28, y: -16, reach: -36}
      - {kind: snake, x: 84, y: 4, reach: -36}
    exits: {left: landing, right: foot}
  foot:
    outline: tongue
    enemies:
      - {kind: snake, x: 46, y: -4, reach: 44}
      - {kind: spider, x: -16, y: -14, drop: 54}
    exits: {left: mesa, up: ladder}
  ladder:
    outline: rungs
    mirror: true
    enemies:
      - {kind: snake, x: -8, y: -41, reach: 44}
      - {kind: snake, x: 8, y: 23, reach: -44}
    exits: {left: crawl, up: nest, down: foot}
  nest:
    outline: timbered-adit
    enemies: [{kind: snake, x: 106, y: -28, reach: -40}]
    miner: {x: -76, y: -30}
    exits: {down: ladder}
