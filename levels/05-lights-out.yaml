# Each lantern is harder to spare than the one before, and the last cannot be spared:
# look well at the spiral, then fly it from memory or by the light of a fuse.
format: 1
name: Lights out
start: {room: lamp-room, x: 76, y: -25}
rooms:
  lamp-room:
    outline: timbered-adit
    mirror: true
    fixtures:
      - {kind: lantern, x: -2, y: 2}
      - {kind: lantern, x: 76, y: 6}
    exits: {down: parting}
  parting:
    outline: organ-loft
    mirror: true
    walls: [{left: -30, right: -18, bottom: -76, top: -32}]
    enemies: [{kind: bat, x: 40, y: 4, vx: -1}]
    fixtures: [{kind: lantern, x: -2, y: 76}]
    exits: {right: boulder, up: lamp-room, down: cellar}
  boulder:
    outline: boulder
    enemies:
      - {kind: spider, x: 50, y: 82, drop: 130}
      - {kind: bat, x: -60, y: 50, vx: 1}
    fixtures: [{kind: lantern, x: -14, y: -40}]
    exits: {left: parting, down: thorn}
  cellar:
    outline: catch-shelf
    mirror: true
    enemies: [{kind: bat, x: 40, y: -64}]
    fixtures:
      - {kind: lantern, x: -20, y: 60}
      - {kind: lantern, x: 70, y: -40}
    exits: {right: thorn, up: parting}
  thorn:
    outline: thorn
    enemies: [{kind: spider, x: -28, y: 56, drop: 90}]
    fixtures:
      - {kind: lantern, x: -70, y: 42}
      - {kind: lantern, x: 20, y: 26}
    exits: {left: cellar, right: spiral, up: boulder}
  spiral:
    outline: snail
    fixtures: [{kind: lantern, x: -24, y: -58}]
    miner: {x: 20, y: -8}
    exits: {left: thorn}
