# He walks into magma.
format: 1
level: levels/perils.yaml
preset: classic
room: magma
state: {player.x: -60, player.y: 35}
inputs: [25 right, 30 idle]
