# He rides the raft, pauses, breaks the lantern, leaves and comes back in the dark, blasts the wall
# and reaches the miner.
format: 1
level: levels/perils.yaml
preset: classic
room: lava
state: {player.x: -36, player.y: 35}
inputs: [40 idle, 5 pause, 5 idle, 5 pause, 20 idle, 112 right, 75 left, 75 right, 5 left dynamite, 10 left, 50 idle, 45 right, 210 idle]
