# He stands by his own dynamite.
format: 1
level: levels/perils.yaml
preset: classic
room: bare
state: {player.x: -60, player.y: 11}
inputs: [5 idle, 5 dynamite, 95 idle]
