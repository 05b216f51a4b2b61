# Stone jaws that snap on a beat. Drop through the gullet's two, or blast a way round them;
# the last is in the skull, and he must fly up through it.
format: 1
name: Swallowed whole
start: {room: lair, x: 84, y: -69}
rooms:
  lair:
    outline: undercroft
    mirror: true
    walls: [{kind: magma, left: 10, right: 22, bottom: -80, top: -36}]
    enemies: [{kind: spider, x: -72, y: 84, drop: 90}]
    exits: {right: lips}
  lips:
    outline: well-side
    fixtures: [{kind: gate, x: 64, y: -50, width: 48, phase: 36}]
    exits: {left: lair, down: palate}
  palate:
    outline: organ-loft
    enemies: [{kind: moth, x: -40, y: -2, vx: -1}]
    exits: {left: cheek, up: lips, down: gullet}
  gullet:
    outline: swallow
    fixtures:
      - {kind: gate, x: 12, y: 20, width: 40}
      - {kind: gate, x: 64, y: -52, width: 48, phase: 36}
    exits: {up: palate, down: belly}
  belly:
    outline: catch-shelf
    enemies: [{kind: bat, x: -20, y: -20, vx: -1}]
    exits: {left: ribs, up: gullet}
  cheek:
    outline: boulder
    mirror: true
    walls: [{left: 8, right: 20, bottom: -76, top: -32}]
    enemies: [{kind: snake, x: -22, y: 2, reach: -44}]
    exits: {right: palate, down: windpipe}
  windpipe:
    outline: three-decks
    mirror: true
    walls:
      - {kind: magma, left: -6, right: 6, bottom: 36, top: 80}
      - {left: -16, right: -4, bottom: -24, top: 18}
    exits: {up: cheek, down: ribs}
  ribs:
    outline: thorn
    enemies:
      - {kind: spider, x: -28, y: 56, drop: 70}
      - {kind: snake, x: -104, y: 10, reach: 40}
    exits: {left: skull, right: belly, up: windpipe}
  skull:
    outline: skull
    mirror: true
    fixtures: [{kind: gate, x: 0, y: -10, width: 48}]
    miner: {x: -64, y: -2}
    exits: {right: ribs}
