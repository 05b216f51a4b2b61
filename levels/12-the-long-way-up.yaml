# The miner is above you, and there is one tank. The first shaft is lined with magma, so line up
# beneath it before you climb. Rest on every ledge, and never wait in the air.
format: 1
name: The long way up
start: {room: sump, x: -40, y: 37}
rooms:
  sump:
    outline: sunken-loft
    mirror: true
    enemies: [{kind: bat, x: 50, y: -20, vx: -1}]
    exits: {left: curtain}
  curtain:
    outline: curtain
    walls:
      - {left: 28, right: 40, bottom: -44, top: -4}
      - {kind: magma, left: -20, right: -16, bottom: 56, top: 78}
      - {kind: magma, left: 16, right: 20, bottom: 56, top: 78}
    fixtures: [{kind: lava, x: -64, y: -64, width: 48}]
    exits: {right: sump, up: chockstone}
  chockstone:
    outline: chockstone
    enemies:
      - {kind: snake, x: -80, y: 10, reach: 26}
      - {kind: spider, x: 64, y: 68, drop: 98}
    exits: {up: vent, down: curtain}
  vent:
    outline: fumarole
    mirror: true
    enemies: [{kind: bat, x: -76, y: -56}]
    fixtures: [{kind: lava, x: 68, y: -68, width: 48}]
    exits: {left: bays, down: chockstone}
  bays:
    outline: colonnade
    enemies:
      - {kind: spider, x: 0, y: 76, drop: 136}
      - {kind: spider, x: -72, y: 52, drop: 112}
      - {kind: moth, x: -20, y: -50, vx: -2}
    exits: {left: attic, right: vent}
  attic:
    outline: attic
    mirror: true
    enemies:
      - {kind: bat, x: 50, y: 20, vx: -2}
      - {kind: snake, x: -106, y: 10, reach: 40}
    exits: {right: bays, up: lip}
  lip:
    outline: weir
    mirror: true
    enemies: [{kind: moth, x: 0, y: 18, vx: -1}]
    fixtures:
      - {kind: lava, x: 32, y: -82, width: 80}
      - {kind: raft, x: 2, y: -73, span: 60}
    exits: {right: eyrie, down: attic}
  eyrie:
    outline: ledged-den
    mirror: true
    walls: [{left: -88, right: -76, bottom: -70, top: -26}]
    enemies: [{kind: snake, x: 46, y: -52, reach: -30}]
    miner: {x: 24, y: -64}
    exits: {left: lip}
