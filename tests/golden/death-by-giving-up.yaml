# He gives up his last life, and the game is over.
format: 1
level: levels/perils.yaml
preset: classic
room: bare
state: {player.x: -60, player.y: 11, player.lives: 1}
inputs: [50 quit, 90 idle, 5 laser, 5 idle]
