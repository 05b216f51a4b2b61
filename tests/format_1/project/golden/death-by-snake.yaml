# A snake comes out at him.
format: 1
level: levels/perils.yaml
preset: classic
room: snake
state: {player.x: -60, player.y: 11}
inputs: [95 idle]
