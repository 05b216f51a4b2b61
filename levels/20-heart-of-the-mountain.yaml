# From the summit, one spiral through sixteen rooms to the middle of the mountain. Ride the rafts, or
# the tank will not last, and keep a stick for the throne.
format: 1
name: Heart of the mountain
start: {room: summit, x: -76, y: 41}
rooms:
  summit:
    outline: summit
    enemies: [{kind: bat, x: 0, y: 12, vx: 1}]
    exits: {right: adit}
  adit:
    outline: wedge
    walls: [{kind: magma, left: 44, right: 56, bottom: -70, top: -26}]
    enemies:
      - {kind: spider, x: 0, y: 74, drop: 32}
      - {kind: bat, x: 70, y: 44}
    exits: {left: summit, right: galleries}
  galleries:
    outline: wedge
    mirror: true
    enemies: [{kind: moth, x: -40, y: -48, vx: 2}]
    exits: {left: adit, right: crater}
  crater:
    outline: fumarole
    mirror: true
    fixtures:
      - {kind: lava, x: 68, y: -68, width: 48}
      - {kind: gate, x: 0, y: -52, width: 40, phase: 36}
    exits: {left: galleries, down: chockstone}
  chockstone:
    outline: chockstone
    mirror: true
    enemies:
      - {kind: snake, x: 80, y: 10, reach: -30}
      - {kind: snake, x: -84, y: -3, reach: 30}
      - {kind: bat, x: 56, y: -52, vx: 1}
    exits: {up: crater, down: ribs}
  ribs:
    outline: hourglass
    enemies: [{kind: snake, x: -68, y: -16, reach: 28}]
    fixtures: [{kind: gate, x: -48, y: 24, width: 40, phase: 0}]
    exits: {up: chockstone, down: shore}
  shore:
    outline: jetty
    mirror: true
    enemies: [{kind: moth, x: -40, y: -40, vx: 1}]
    fixtures:
      - {kind: lava, x: -16, y: -82, width: 112}
      - {kind: raft, x: -62, y: -73, span: 92}
    exits: {left: styx, up: ribs}
  styx:
    outline: fanged-river
    enemies: [{kind: bat, x: -14, y: -58}]
    fixtures:
      - {kind: lava, x: 0, y: -82, width: 128}
      - {kind: raft, x: -54, y: -73, span: 108}
    exits: {left: stepping stone, right: shore}
  stepping stone:
    outline: twin-pools
    walls: [{kind: magma, left: -8, right: 8, bottom: -42, top: -28}]
    fixtures:
      - {kind: lava, x: -52, y: -82, width: 48}
      - {kind: lava, x: 52, y: -82, width: 48}
    exits: {left: turn, right: styx}
  turn:
    outline: undercut-shelf
    mirror: true
    walls: [{left: 74, right: 86, bottom: -70, top: -26}]
    enemies:
      - {kind: snake, x: 48, y: 2, reach: -26}
      - {kind: bat, x: -30, y: -44, vx: -1}
    exits: {right: stepping stone, up: flue}
  flue:
    outline: gullet
    walls:
      - {kind: magma, left: -88, right: -82, bottom: 58, top: 78}
      - {kind: magma, left: -53, right: -48, bottom: 60, top: 78}
    enemies: [{kind: snake, x: -112, y: -4, reach: 24}]
    exits: {up: last ledge, down: turn}
  last ledge:
    outline: overhang
    enemies: [{kind: bat, x: 12, y: -56}]
    fixtures:
      - {kind: lava, x: 32, y: -82, width: 80}
      - {kind: raft, x: 2, y: -73, span: 60}
    exits: {right: black bays, down: flue}
  black bays:
    outline: colonnade
    mirror: true
    walls: [{kind: magma, left: 26, right: 50, bottom: -70, top: -64}]
    enemies:
      - {kind: spider, x: 0, y: 76, drop: 136}
      - {kind: moth, x: 70, y: -50, vx: -1}
    fixtures: [{kind: lantern, x: -40, y: -36}]
    exits: {left: last ledge, right: bellows}
  bellows:
    outline: toadstool
    enemies: [{kind: spider, x: 6, y: 32, drop: 24}]
    fixtures: [{kind: gate, x: 68, y: -76, width: 40, phase: 28}]
    exits: {left: black bays, down: anvil}
  anvil:
    outline: anvil
    fixtures:
      - {kind: lava, x: -8, y: -82, width: 128}
      - {kind: raft, x: -62, y: -73, span: 76}
    exits: {left: throne, up: bellows}
  throne:
    outline: throne
    walls: [{kind: magma, left: -50, right: -38, bottom: -18, top: 24}]
    fixtures: [{kind: lava, x: 24, y: -82, width: 64}]
    miner: {x: -80, y: -12}
    exits: {right: anvil}
