# Seven walls and six sticks, so the laser must cut at least one. The only climb comes first, on a
# full tank, and the rest is downhill. At the spindle the player may hover and cut the high wall, or
# go down to the low one and hop the first lava beyond it.
format: 1
name: Cut and climb
start: {room: undercroft, x: 84, y: -69}
rooms:
  undercroft:
    outline: undercroft
    mirror: true
    walls:
      - {left: 44, right: 56, bottom: 28, top: 72}
      - {left: 10, right: 22, bottom: -80, top: -36}
    exits: {right: spindle}
  spindle:
    outline: spindle
    mirror: true
    walls:
      - {left: -6, right: 6, bottom: 24, top: 72}
      - {left: -6, right: 6, bottom: -80, top: -36}
    fixtures: [{kind: lava, x: 68, y: -84, width: 48}]
    exits: {left: undercroft, right: well}
  well:
    outline: well-side
    walls: [{left: -74, right: -62, bottom: 28, top: 72}]
    fixtures: [{kind: lava, x: -62, y: -50, width: 64}]
    exits: {left: spindle, down: decks}
  decks:
    outline: three-decks
    walls:
      - {left: -24, right: -12, bottom: -24, top: 18}
      - {left: 14, right: 26, bottom: 36, top: 80}
    exits: {up: well, down: cellar}
  cellar:
    outline: burrow
    mirror: true
    walls: [{left: 14, right: 26, bottom: -80, top: -36}]
    miner: {x: 84, y: -74}
    exits: {up: decks}
