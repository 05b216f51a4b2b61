# Six sticks, and five walls that must be blasted. The spare stick buys the safe upper deck, or
# saves cutting the curtain. The strongroom's inner door is rock, so no one runs out at the last.
format: 1
name: Six sticks
start: {room: pithead, x: -10, y: -13}
rooms:
  pithead:
    outline: pithead
    walls:
      - {left: -88, right: -48, bottom: -36, top: -24}
      - {kind: magma, left: -88, right: -83, bottom: -80, top: -56}
      - {kind: magma, left: -53, right: -48, bottom: -80, top: -56}
    exits: {down: toll}
  toll:
    outline: attic
    mirror: true
    walls: [{kind: magma, left: 76, right: 88, bottom: -70, top: -26}]
    enemies: [{kind: bat, x: 50, y: 20, vx: -2}]
    exits: {right: parting, up: pithead}
  parting:
    outline: wedge
    walls: [{left: 46, right: 58, bottom: 26, top: 70}]
    enemies: [{kind: spider, x: 60, y: -30, drop: 26}]
    exits: {left: toll, right: decks}
  decks:
    outline: two-decks
    walls: [{kind: magma, left: -6, right: 6, bottom: 26, top: 64}]
    fixtures: [{kind: lava, x: 0, y: -82, width: 64}]
    exits: {left: parting, right: joining}
  joining:
    outline: wedge
    mirror: true
    walls: [{left: -66, right: -54, bottom: 26, top: 70}]
    enemies:
      - {kind: bat, x: -40, y: -56}
      - {kind: moth, x: 10, y: -40, vx: 1}
    exits: {left: decks, right: sink}
  sink:
    outline: dripstone
    mirror: true
    walls: [{kind: magma, left: -20, right: 20, bottom: -82, top: -70}]
    enemies: [{kind: bat, x: 40, y: -20, vx: -1}]
    exits: {left: joining, down: curtain}
  curtain:
    outline: curtain
    mirror: true
    walls: [{left: -40, right: -28, bottom: -44, top: -4}]
    fixtures: [{kind: lava, x: 64, y: -64, width: 48}]
    exits: {left: brow, up: sink}
  brow:
    outline: brow
    walls: [{kind: magma, left: 4, right: 16, bottom: 26, top: 60}]
    enemies: [{kind: bat, x: 20, y: -40, vx: -2}]
    exits: {right: curtain, down: hairpin}
  hairpin:
    outline: hairpin
    mirror: true
    fixtures: [{kind: gate, x: 64, y: 11, width: 40, phase: 0}]
    exits: {up: brow, down: strongroom}
  strongroom:
    outline: strongroom
    walls:
      - {kind: magma, left: 4, right: 16, bottom: 14, top: 54}
      - {left: -14, right: -2, bottom: -76, top: -34}
    miner: {x: -70, y: -70}
    exits: {up: hairpin}
