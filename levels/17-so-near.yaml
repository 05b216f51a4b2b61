# The miner waves from under your feet in the second room. The way to him is a long loop, which
# comes back up through a chimney of magma.
format: 1
name: So near
start: {room: porch, x: 24, y: 37}
rooms:
  porch:
    outline: sunken-loft
    enemies: [{kind: bat, x: 68, y: 40}]
    exits: {right: geode}
  geode:
    outline: geode
    walls: [{left: 54, right: 66, bottom: -70, top: -26}]
    enemies: [{kind: moth, x: 40, y: 44, vx: 2}]
    miner: {x: -40, y: -56}
    exits: {left: porch, right: decks}
  decks:
    outline: two-decks
    walls: [{left: -6, right: 6, bottom: 26, top: 64}]
    fixtures:
      - {kind: lava, x: 0, y: -82, width: 64}
      - {kind: raft, x: -22, y: -73, span: 44}
    exits: {left: geode, right: aqueduct}
  aqueduct:
    outline: aqueduct
    fixtures:
      - {kind: lava, x: 36, y: 12, width: 80}
      - {kind: raft, x: 6, y: 23, span: 60}
    exits: {left: decks, right: terraces, down: chockstone}
  terraces:
    outline: terraces
    walls: [{kind: magma, left: -26, right: -14, bottom: -6, top: 36}]
    enemies: [{kind: bat, x: 80, y: -20, vx: -2}]
    exits: {left: aqueduct, right: far end}
  far end:
    outline: dripstone
    mirror: true
    enemies:
      - {kind: moth, x: 48, y: -40, vx: 2}
      - {kind: snake, x: 20, y: -80, reach: -24}
      - {kind: spider, x: 72, y: 78, drop: 118}
    exits: {left: terraces, down: hourglass}
  hourglass:
    outline: hourglass
    walls: [{kind: magma, left: -34, right: -28, bottom: 8, top: 32}]
    enemies:
      - {kind: snake, x: -68, y: 16, reach: 26}
      - {kind: snake, x: -28, y: -16, reach: -26}
    exits: {up: far end, down: low water}
  low water:
    outline: jetty
    mirror: true
    enemies: [{kind: moth, x: -30, y: -44, vx: -2}]
    fixtures:
      - {kind: lava, x: -16, y: -82, width: 112}
      - {kind: raft, x: -62, y: -73, span: 92}
    exits: {left: bays, up: hourglass}
  bays:
    outline: three-bays
    walls: [{kind: magma, left: -66, right: -54, bottom: -70, top: -30}]
    enemies: [{kind: spider, x: 0, y: 78, drop: 104}]
    exits: {left: crossroads, right: low water}
  crossroads:
    outline: crossroads
    walls:
      - {kind: magma, left: -20, right: -17, bottom: 56, top: 78}
      - {kind: magma, left: 16, right: 20, bottom: 56, top: 78}
    enemies: [{kind: moth, x: 0, y: -24, vx: 2}]
    exits: {left: false hope, right: bays, up: chockstone}
  chockstone:
    outline: chockstone
    mirror: true
    enemies: [{kind: snake, x: -84, y: -4, reach: 28}]
    fixtures: [{kind: gate, x: 60, y: 10, width: 40, phase: 0}]
    exits: {up: aqueduct, down: crossroads}
  false hope:
    outline: ledged-den
    enemies:
      - {kind: bat, x: -70, y: -16}
      - {kind: bat, x: -20, y: 20, vx: 1}
    exits: {right: crossroads}
