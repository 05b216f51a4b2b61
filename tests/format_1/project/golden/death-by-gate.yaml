# He steps into a gate that is shut.
format: 1
level: levels/perils.yaml
preset: classic
room: gate
state: {player.x: -44, player.y: 35}
inputs: [8 right, 40 idle]
