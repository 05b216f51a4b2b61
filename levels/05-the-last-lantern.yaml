# Careful flying spares every lantern but the last, which hangs across the only way in:
# look well at the spiral, then fly it from memory or by the light of a fuse.
format: 1
name: The last lantern
start: {room: lamp-room, x: 76, y: -25}
rooms:
  lamp-room:
    outline: timbered-adit
    mirror: true
    fixtures:
      - {kind: lantern, x: 76, y: 6}
      - {kind: lantern, x: -2, y: 2}
    exits: {down: parting}
  parting:
    outline: organ-loft
    mirror: true
    enemies: [{kind: bat, x: 40, y: -20, vx: 1}]
    fixtures: [{kind: lantern, x: 20, y: 32}]
    exits: {right: boulder, up: lamp-room, down: cellar}
  boulder:
    outline: boulder
    walls: [{left: -20, right: -8, bottom: -76, top: -32}]
    enemies: [{kind: spider, x: 50, y: 82, drop: 110}]
    fixtures: [{kind: lantern, x: -32, y: 58}]
    exits: {left: parting, down: thorn}
  cellar:
    outline: catch-shelf
    mirror: true
    enemies: [{kind: bat, x: 36, y: -64}]
    fixtures: [{kind: lantern, x: 0, y: 40}]
    exits: {right: thorn, up: parting}
  thorn:
    outline: thorn
    enemies: [{kind: spider, x: -28, y: 56, drop: 70}]
    fixtures: [{kind: lantern, x: 0, y: 2}]
    exits: {left: cellar, right: spiral, up: boulder}
  spiral:
    outline: snail
    fixtures: [{kind: lantern, x: -24, y: -58}]
    miner: {x: 20, y: -8}
    exits: {left: thorn}
