# One long coil, east, west and east again, with a snake in every crack. The shaft under the ribcage
# looks like the way down, and ends in lava.
format: 1
name: Viper nest
start: {room: mouth, x: -56, y: -25}
rooms:
  mouth:
    outline: heart
    mirror: true
    enemies:
      - {kind: snake, x: 20, y: -72, reach: -22}
      - {kind: snake, x: -32, y: -44, reach: 30}
    exits: {down: tongue}
  tongue:
    outline: crossroads
    mirror: true
    enemies:
      - {kind: snake, x: 101, y: 40, reach: -30}
      - {kind: bat, x: -76, y: -46}
      - {kind: snake, x: -20, y: 52, reach: 22}
    exits: {left: den, right: east fang, up: mouth}
  den:
    outline: ledged-den
    enemies:
      - {kind: snake, x: -46, y: -52, reach: 36}
      - {kind: snake, x: -110, y: -16, reach: 44}
    exits: {right: tongue}
  east fang:
    outline: fumarole
    mirror: true
    walls: [{kind: magma, left: -20, right: -10, bottom: -80, top: -64}]
    enemies:
      - {kind: snake, x: 20, y: -52, reach: -26}
      - {kind: snake, x: -53, y: -56, reach: -30}
    exits: {left: tongue, down: ribcage}
  ribcage:
    outline: ribcage
    enemies:
      - {kind: snake, x: 106, y: 26, reach: -40}
      - {kind: snake, x: -59, y: -10, reach: 36}
    fixtures: [{kind: lava, x: 68, y: -90, width: 32}]
    exits: {left: rung, up: east fang}
  rung:
    outline: three-bays
    enemies:
      - {kind: snake, x: -16, y: -56, reach: -30}
      - {kind: snake, x: 16, y: -56, reach: 30}
    exits: {left: west fang, right: ribcage}
  west fang:
    outline: toadstool
    mirror: true
    enemies:
      - {kind: snake, x: 24, y: -52, reach: 36}
      - {kind: snake, x: -12, y: -52, reach: -44}
      - {kind: spider, x: -6, y: 32, drop: 24}
    exits: {right: rung, down: west coil}
  west coil:
    outline: undercut-shelf
    mirror: true
    walls: [{kind: magma, left: 64, right: 76, bottom: -70, top: -26}]
    enemies:
      - {kind: snake, x: 48, y: 8, reach: -28}
      - {kind: snake, x: 8, y: -2, reach: 28}
    exits: {right: pit, up: west fang}
  pit:
    outline: dripstone
    mirror: true
    enemies:
      - {kind: snake, x: 20, y: -82, reach: -26}
      - {kind: moth, x: 0, y: -44, vx: 1}
    exits: {left: west coil, down: gorge}
  gorge:
    outline: hourglass
    mirror: true
    enemies:
      - {kind: snake, x: 68, y: 24, reach: -28}
      - {kind: snake, x: 28, y: 2, reach: 28}
      - {kind: snake, x: 68, y: -20, reach: -28}
    exits: {up: pit, down: last coil}
  last coil:
    outline: hairpin
    mirror: true
    walls:
      - {kind: magma, left: 44, right: 50, bottom: 0, top: 22}
      - {kind: magma, left: 78, right: 84, bottom: 0, top: 22}
    enemies: [{kind: snake, x: -88, y: -74, reach: 22}]
    exits: {up: gorge, down: nest}
  nest:
    outline: nest
    enemies:
      - {kind: snake, x: 43, y: -56, reach: 44}
      - {kind: snake, x: -48, y: -2, reach: 60}
    miner: {x: 76, y: -74}
    exits: {up: last coil}
