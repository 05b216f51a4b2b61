# A climb through seven walls with six sticks, so the laser must cut at least one.
# At the spindle he may hover and cut the high wall, or go down to the low one. The first
# lava lies well off the way, in the well; the second must be hopped after the low wall.
format: 1
name: Cut and climb
start: {room: cellar, x: 70, y: -69}
rooms:
  cellar:
    outline: burrow
    mirror: true
    walls: [{left: 14, right: 26, bottom: -80, top: -36}]
    exits: {up: decks}
  decks:
    outline: three-decks
    walls:
      - {left: -24, right: -12, bottom: -24, top: 18}
      - {left: 14, right: 26, bottom: 36, top: 80}
    exits: {up: well, down: cellar}
  well:
    outline: well-side
    walls: [{left: -74, right: -62, bottom: 28, top: 72}]
    fixtures: [{kind: lava, x: -62, y: -50, width: 64}]
    exits: {left: spindle, down: decks}
  spindle:
    outline: spindle
    walls:
      - {left: -6, right: 6, bottom: 24, top: 72}
      - {left: -6, right: 6, bottom: -80, top: -36}
    fixtures: [{kind: lava, x: -68, y: -84, width: 48}]
    exits: {left: attic, right: well}
  attic:
    outline: undercroft
    mirror: true
    walls:
      - {left: 44, right: 56, bottom: 28, top: 72}
      - {left: 10, right: 22, bottom: -80, top: -36}
    miner: {x: 88, y: -74}
    exits: {right: spindle}
