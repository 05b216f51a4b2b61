# A winding way down to the crown, and from there two ways round to one heart. West is the shorter,
# past teeth and over lava. East is a slow walk through walls.
format: 1
name: The ring
start: {room: loft, x: 40, y: 37}
rooms:
  loft:
    outline: sunken-loft
    walls: [{left: 78, right: 90, bottom: 26, top: 70}]
    exits: {right: winding}
  winding:
    outline: serpentine
    enemies:
      - {kind: spider, x: 66, y: 68, drop: 76}
      - {kind: bat, x: -20, y: -62, vx: 2}
    exits: {left: loft, right: drip}
  drip:
    outline: dripstone
    mirror: true
    enemies:
      - {kind: spider, x: -22, y: 32, drop: 88}
      - {kind: moth, x: 50, y: -44, vx: -1}
    exits: {left: winding, down: crown}
  crown:
    outline: warren
    mirror: true
    enemies: [{kind: snake, x: 100, y: 4, reach: -32}]
    exits: {up: drip, left: west brow, right: toadstool}
  west brow:
    outline: brow
    enemies:
      - {kind: spider, x: -50, y: 76, drop: 86}
      - {kind: bat, x: 40, y: 40}
      - {kind: snake, x: -101, y: -44, reach: 40}
    exits: {right: crown, down: gullet}
  gullet:
    outline: gullet
    walls: [{kind: magma, left: -80, right: -68, bottom: -2, top: 10}]
    enemies: [{kind: snake, x: -112, y: -16, reach: 30}]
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
    walls: [{kind: magma, left: 14, right: 20, bottom: 52, top: 76}]
    enemies:
      - {kind: bat, x: 0, y: -14, vx: 1}
      - {kind: snake, x: -22, y: 52, reach: 22}
    exits: {left: west pool, right: east shelf, up: heart}
  heart:
    outline: heart
    enemies:
      - {kind: spider, x: 50, y: 74, drop: 94}
      - {kind: bat, x: -60, y: -20, vx: 2}
    miner: {x: 68, y: -30}
    exits: {down: meeting}
