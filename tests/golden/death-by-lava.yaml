# The raft has gone, and he steps into the lava.
format: 1
level: levels/perils.yaml
preset: classic
room: lava
state: {player.x: -60, player.y: 35}
inputs: [40 idle, 14 right, 40 idle]
