# Two crossings of lava. The lake teaches the raft. Over the river hangs a bat: stand on the raft
# and shoot it, or fly above it between the fangs.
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
      - {kind: snake, x: 0, y: -26, reach: -40}
      - {kind: spider, x: 56, y: 86, drop: 40}
    exits: {left: lake, right: stairhead}
  lake:
    outline: domed-lake
    fixtures:
      - {kind: lava, x: 0, y: -79, width: 128}
      - {kind: raft, x: -53, y: -71, span: 106}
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
      - {kind: snake, x: -100, y: -34, reach: 44}
    exits: {up: boulder, down: quay}
  quay:
    outline: tongue
    mirror: true
    enemies: [{kind: spider, x: -62, y: 86, drop: 130}]
    fixtures: [{kind: lantern, x: -18, y: -40}]
    exits: {right: river, up: decks}
  river:
    outline: two-fangs
    mirror: true
    enemies: [{kind: bat, x: -4, y: -56}]
    fixtures:
      - {kind: lava, x: 0, y: -79, width: 144}
      - {kind: raft, x: -61, y: -71, span: 122}
    exits: {left: quay, right: far-bank}
  far-bank:
    outline: dais
    enemies:
      - {kind: moth, x: 20, y: -10, vx: 1}
      - {kind: spider, x: -26, y: 78, drop: 60}
    miner: {x: -76, y: 12}
    exits: {left: river}
