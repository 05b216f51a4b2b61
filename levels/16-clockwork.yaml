# A gauntlet of gates, most of them in pairs that beat against each other. Before each there is a
# ledge from which to count. The chimes strike almost together, and the ratchet's step is hot.
format: 1
name: Clockwork
start: {room: key, x: 76, y: -9}
rooms:
  key:
    outline: domed-hollow
    walls:
      - {kind: magma, left: -88, right: -84, bottom: -80, top: -62}
      - {kind: magma, left: -52, right: -48, bottom: -80, top: -62}
    exits: {down: tick}
  tick:
    outline: undercut-shelf
    mirror: true
    fixtures: [{kind: gate, x: 28, y: 3, width: 40, phase: 0}]
    exits: {right: pipes, up: key}
  pipes:
    outline: organ-pipes
    fixtures:
      - {kind: gate, x: -40, y: -8, width: 40, phase: 36}
      - {kind: gate, x: 40, y: -8, width: 40, phase: 47}
    exits: {left: tick, right: wheel}
  wheel:
    outline: fumarole
    mirror: true
    enemies: [{kind: spider, x: -10, y: 78, drop: 88}]
    fixtures: [{kind: gate, x: 0, y: -52, width: 40, phase: 24}]
    exits: {left: pipes, down: escapement}
  escapement:
    outline: escapement
    fixtures:
      - {kind: gate, x: -48, y: 34, width: 40, phase: 0}
      - {kind: gate, x: 32, y: -25, width: 40, phase: 47}
    exits: {up: wheel, down: hourglass}
  hourglass:
    outline: hourglass
    fixtures:
      - {kind: gate, x: -48, y: 24, width: 40, phase: 20}
      - {kind: gate, x: -48, y: -18, width: 40, phase: 0}
    exits: {up: escapement, down: oil bath}
  oil bath:
    outline: jetty
    mirror: true
    enemies: [{kind: bat, x: -24, y: -58}]
    fixtures:
      - {kind: lava, x: -16, y: -82, width: 112}
      - {kind: raft, x: -62, y: -73, span: 92}
    exits: {left: chimes, up: hourglass}
  chimes:
    outline: organ-pipes
    mirror: true
    fixtures:
      - {kind: gate, x: 40, y: -20, width: 40, phase: 16}
      - {kind: gate, x: -40, y: -20, width: 40, phase: 0}
    exits: {left: ratchet, right: oil bath}
  ratchet:
    outline: terraces
    walls:
      - {kind: magma, left: -28, right: -12, bottom: 30, top: 38}
      - {kind: magma, left: 8, right: 56, bottom: -38, top: -32}
    enemies: [{kind: spider, x: 24, y: 66, drop: 88}]
    exits: {left: pendulum, right: chimes}
  pendulum:
    outline: brow
    enemies: [{kind: spider, x: -50, y: 76, drop: 116}]
    fixtures: [{kind: gate, x: -68, y: -76, width: 40, phase: 28}]
    exits: {right: ratchet, down: mainspring}
  mainspring:
    outline: strongroom
    fixtures: [{kind: gate, x: 74, y: 3, width: 44, phase: 20}]
    miner: {x: -70, y: -70}
    exits: {up: pendulum}
