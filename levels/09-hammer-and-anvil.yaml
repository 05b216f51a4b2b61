# No laser cuts magma, so keep the sticks for it. The quiet way, down the crater, takes five
# of the six, and the flue, with its snake, four. Stone walls tempt him to waste them.
format: 1
name: Hammer and anvil
start: {room: hearth, x: -76, y: -25}
rooms:
  hearth:
    outline: timbered-adit
    walls: [{kind: magma, left: -4, right: 8, bottom: -36, top: 10}]
    exits: {down: scuttle}
  scuttle:
    outline: catch-shelf
    enemies: [{kind: bat, x: -20, y: -20, vx: -1}]
    fixtures: [{kind: lantern, x: -24, y: 70}]
    exits: {left: crater, up: hearth}
  crater:
    outline: crater
    mirror: true
    walls: [{left: -88, right: -40, bottom: -48, top: -36}]
    enemies: [{kind: bat, x: 30, y: 20, vx: -1}]
    exits: {left: flue, right: scuttle, down: tongs}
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
    fixtures: [{kind: lantern, x: 18, y: -40}]
    exits: {left: bellows, up: crater}
  bellows:
    outline: organ-loft
    mirror: true
    walls: [{kind: magma, left: -30, right: -18, bottom: -76, top: -32}]
    enemies: [{kind: moth, x: 40, y: 0, vx: 1}]
    exits: {right: tongs, up: flue, down: trough}
  trough:
    outline: drape
    mirror: true
    enemies: [{kind: snake, x: 100, y: -26, reach: -40}]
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
