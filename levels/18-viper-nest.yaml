# Two shafts with a rung between them, and a snake in every crack. Cross over when your side looks
# worse.
format: 1
name: Viper nest
start: {room: mouth, x: -56, y: -25}
rooms:
  mouth:
    outline: heart
    mirror: true
    enemies: [{kind: snake, x: 20, y: -72, reach: -22}]
    exits: {down: tongue}
  tongue:
    outline: crossroads
    mirror: true
    enemies:
      - {kind: snake, x: 101, y: 40, reach: -30}
      - {kind: bat, x: -76, y: -46}
    exits: {left: west fang, right: east fang, up: mouth}
  west fang:
    outline: toadstool
    mirror: true
    enemies:
      - {kind: snake, x: 24, y: -52, reach: 36}
      - {kind: snake, x: -12, y: -52, reach: -44}
      - {kind: spider, x: -6, y: 32, drop: 24}
    exits: {right: tongue, down: landing}
  east fang:
    outline: fumarole
    mirror: true
    enemies:
      - {kind: snake, x: 20, y: -52, reach: -26}
      - {kind: snake, x: -53, y: -56, reach: -30}
    exits: {left: tongue, down: ribcage}
  landing:
    outline: landing
    walls: [{left: 84, right: 96, bottom: -70, top: -26}]
    enemies: [{kind: snake, x: -34, y: 10, reach: 30}]
    exits: {right: rung, up: west fang, down: west coil}
  rung:
    outline: three-bays
    enemies:
      - {kind: snake, x: -16, y: -56, reach: -30}
      - {kind: snake, x: 16, y: -56, reach: 30}
    exits: {left: landing, right: ribcage}
  ribcage:
    outline: ribcage
    enemies:
      - {kind: snake, x: 106, y: 26, reach: -60}
      - {kind: snake, x: -59, y: -10, reach: 50}
    exits: {left: rung, up: east fang, down: east coil}
  west coil:
    outline: undercut-shelf
    mirror: true
    walls: [{kind: magma, left: 64, right: 76, bottom: -70, top: -26}]
    enemies:
      - {kind: snake, x: 48, y: 8, reach: -28}
      - {kind: snake, x: 8, y: -2, reach: 28}
    exits: {right: pit, up: landing}
  east coil:
    outline: attic
    walls: [{left: -94, right: -82, bottom: -70, top: -26}]
    enemies:
      - {kind: snake, x: 104, y: 0, reach: -50}
      - {kind: snake, x: 26, y: -52, reach: -40}
    exits: {left: pit, up: ribcage}
  pit:
    outline: wellhead
    enemies:
      - {kind: snake, x: 20, y: -82, reach: -26}
      - {kind: moth, x: 0, y: -44, vx: 1}
    exits: {left: west coil, right: east coil, down: gorge}
  gorge:
    outline: hourglass
    mirror: true
    enemies:
      - {kind: snake, x: 68, y: 24, reach: -28}
      - {kind: snake, x: 28, y: 2, reach: 28}
      - {kind: snake, x: 68, y: -20, reach: -28}
    exits: {up: pit, down: nest}
  nest:
    outline: nest
    enemies:
      - {kind: snake, x: 43, y: -56, reach: 44}
      - {kind: snake, x: -48, y: -2, reach: 60}
    miner: {x: 76, y: -74}
    exits: {up: gorge}
