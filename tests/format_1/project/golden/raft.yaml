format: 1
level: levels/perils.yaml
room: lava
state: {player.x: -36, player.y: 35, player.fuel: 100.5}
inputs: [30 idle, 6 up]
