# Follow the moths from lamp to lamp, where a careless shot puts out the light, to the
# flame that they all seek: a candle of lava. Two of them dance in the chimney, which is the short way.
format: 1
name: Moths to a flame
start: {room: wick, x: -16, y: -65}
rooms:
  wick:
    outline: dais
    mirror: true
    enemies: [{kind: moth, x: -10, y: 16, vx: -1}]
    fixtures: [{kind: lantern, x: -58, y: 28}]
    exits: {right: mesa}
  mesa:
    outline: mesa
    enemies: [{kind: moth, x: 40, y: 40, vx: 1}]
    fixtures: [{kind: lantern, x: 0, y: 52}]
    exits: {left: wick, right: chimney}
  chimney:
    outline: crater
    enemies:
      - {kind: moth, x: 52, y: -28, vx: 1}
      - {kind: moth, x: 76, y: -48, vx: -1}
    exits: {left: mesa, right: well, down: candle}
  well:
    outline: well-side
    enemies: [{kind: moth, x: 70, y: 22, vx: -1}]
    fixtures: [{kind: lantern, x: 60, y: 40}]
    exits: {left: chimney, down: embers}
  embers:
    outline: drape
    fixtures:
      - {kind: lava, x: 0, y: -84, width: 64}
      - {kind: lantern, x: -60, y: 80}
    exits: {left: candle, up: well}
  candle:
    outline: candle
    enemies: [{kind: moth, x: -40, y: 40, vx: -1}]
    fixtures: [{kind: lava, x: 0, y: -2, width: 48}]
    miner: {x: -76, y: -74}
    exits: {right: embers, up: chimney}
