# He lands on magma.
format: 1
level: levels/perils.yaml
preset: classic
set: {climb_speed: 4}
room: magma
state: {player.x: -60, player.y: 35}
inputs: [18 up right, 50 idle]
