# A moth flies into him.
format: 1
level: levels/perils.yaml
preset: classic
room: moth
state: {player.x: -60, player.y: 11}
inputs: [90 idle]
