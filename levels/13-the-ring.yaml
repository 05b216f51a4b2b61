# Two ways round to one heart: west is a quick fall past teeth, east a slow walk through walls.
format: 1
name: The ring
start: {room: crown, x: -30, y: 5}
rooms:
  crown:
    outline: terraces
    exits: {left: west brow, right: toadstool}
  west brow:
    outline: brow
    enemies:
      - {kind: spider, x: -50, y: 76, drop: 86}
      - {kind: bat, x: 40, y: 40}
      - {kind: snake, x: -101, y: -44, reach: 40}
    exits: {right: crown, down: gullet}
  gullet:
    outline: gullet
    enemies: [{kind: snake, x: -112, y: 0, reach: 30}]
    fixtures: [{kind: lava, x: 44, y: -68, width: 80}]
    exits: {up: west brow, down: west pool}
  west pool:
    outline: jetty
    enemies: [{kind: spider, x: 12, y: 62, drop: 112}]
    fixtures: [{kind: lava, x: 16, y: -82, width: 112}]
    exits: {right: meeting, up: gullet}
  toadstool:
    outline: toadstool
    walls: [{left: 0, right: 12, bottom: -6, top: 36}]
    exits: {left: crown, down: hairpin}
  hairpin:
    outline: hairpin
    walls: [{left: 28, right: 40, bottom: 22, top: 62}]
    enemies: [{kind: bat, x: 0, y: -48}]
    exits: {up: toadstool, down: east shelf}
  east shelf:
    outline: undercut-shelf
    walls:
      - {left: -86, right: -74, bottom: -70, top: -26}
      - {left: -48, right: -8, bottom: 2, top: 14}
    exits: {left: meeting, up: hairpin}
  meeting:
    outline: crossroads
    enemies:
      - {kind: bat, x: 0, y: -14, vx: 1}
      - {kind: snake, x: -22, y: 52, reach: 22}
    exits: {left: west pool, right: east shelf, up: heart}
  heart:
    outline: heart
    enemies:
      - {kind: spider, x: 50, y: 74, drop: 94}
      - {kind: bat, x: -60, y: 10, vx: 1}
    miner: {x: 68, y: -30}
    exits: {down: meeting}
