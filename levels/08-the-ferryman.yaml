# Three crossings of lava. The first may be flown; under the fangs of the second it is
# wiser to stand on the raft and shoot.
format: 1
name: The ferryman
start: {room: stairhead, x: -80, y: -69}
rooms:
  stairhead:
    outline: undercroft
    walls: [{left: -22, right: -10, bottom: -80, top: -36}]
    enemies: [{kind: bat, x: 60, y: 0, vx: 1}]
    exits: {left: steps}
  steps:
    outline: great-steps
    mirror: true
    enemies:
      - {kind: snake, x: 0, y: -27, reach: -40}
      - {kind: spider, x: 56, y: 86, drop: 40}
    exits: {left: lake, right: stairhead}
  lake:
    outline: domed-lake
    fixtures:
      - {kind: lava, x: 0, y: -87, width: 128}
      - {kind: raft, x: -53, y: -79, span: 106}
    exits: {left: boulder, right: steps}
  boulder:
    outline: boulder
    mirror: true
    walls: [{left: 8, right: 20, bottom: -76, top: -32}]
    enemies: [{kind: moth, x: -20, y: 48, vx: -1}]
    exits: {right: lake, down: decks}
  decks:
    outline: three-decks
    mirror: true
    enemies:
      - {kind: bat, x: 60, y: -10, vx: -1}
      - {kind: snake, x: -110, y: -40, reach: 44}
    exits: {up: boulder, down: quay}
  quay:
    outline: tongue
    mirror: true
    enemies:
      - {kind: moth, x: -70, y: -52, vx: -1}
      - {kind: spider, x: -62, y: 86, drop: 90}
    fixtures: [{kind: lantern, x: -18, y: -40}]
    exits: {right: river, up: decks}
  river:
    outline: two-fangs
    mirror: true
    enemies: [{kind: spider, x: 0, y: 52, drop: 116}]
    fixtures:
      - {kind: lava, x: 0, y: -87, width: 160}
      - {kind: raft, x: -69, y: -79, span: 138}
    exits: {left: quay, right: shore}
  shore:
    outline: far-shore
    mirror: true
    fixtures:
      - {kind: lava, x: 0, y: -87, width: 96}
      - {kind: raft, x: -37, y: -79, span: 74}
    miner: {x: 94, y: -8}
    exits: {left: river}
