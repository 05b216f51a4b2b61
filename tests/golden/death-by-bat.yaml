# He walks into a bat.
format: 1
level: levels/perils.yaml
preset: classic
room: bat
state: {player.x: -60, player.y: 11}
inputs: [40 right, 30 idle]
