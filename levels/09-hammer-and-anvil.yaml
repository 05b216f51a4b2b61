# No laser cuts magma, so keep the sticks for it. The short way, down the crater, takes
# five of the six; the long way takes four. Stone walls tempt him to waste the rest.
format: 1
name: Hammer and anvil
start: {room: hearth, x: 76, y: -39}
rooms:
  hearth:
    outline: dais
    walls: [{kind: magma, left: -68, right: -56, bottom: -76, top: -32}]
    exits: {left: crater}
  crater:
    outline: crater
    mirror: true
    walls: [{kind: magma, left: -88, right: -40, bottom: -48, top: -36}]
    enemies: [{kind: bat, x: 30, y: 20, vx: -1}]
    exits: {left: flue, right: hearth, down: tongs}
  flue:
    outline: well-side
    mirror: true
    walls: [{left: 62, right: 74, bottom: 28, top: 72}]
    enemies:
      - {kind: moth, x: -40, y: 0, vx: -1}
      - {kind: snake, x: -40, y: -58, reach: -28}
    exits: {right: crater, down: bellows}
  tongs:
    outline: tongue
    walls: [{left: -26, right: -14, bottom: 26, top: 70}]
    enemies: [{kind: snake, x: 112, y: -6, reach: -44}]
    exits: {left: bellows, up: crater}
  bellows:
    outline: organ-loft
    mirror: true
    walls: [{kind: magma, left: -30, right: -18, bottom: -76, top: -32}]
    enemies: [{kind: spider, x: 38, y: 74, drop: 110}]
    exits: {right: tongs, up: flue, down: trough}
  trough:
    outline: drape
    mirror: true
    enemies:
      - {kind: snake, x: 100, y: -24, reach: -40}
      - {kind: bat, x: -20, y: -40, vx: -1}
    fixtures: [{kind: lava, x: 0, y: -84, width: 64}]
    exits: {right: anvil, up: bellows}
  anvil:
    outline: smithy
    mirror: true
    walls: [{kind: magma, left: -10, right: 2, bottom: -4, top: 40}]
    enemies: [{kind: bat, x: 70, y: 20, vx: 1}]
    exits: {left: trough, down: ash-pit}
  ash-pit:
    outline: burrow
    walls: [{kind: magma, left: -26, right: -14, bottom: -80, top: -36}]
    miner: {x: -84, y: -74}
    exits: {up: anvil}
