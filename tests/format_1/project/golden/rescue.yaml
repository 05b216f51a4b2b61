format: 1
level: levels/perils.yaml
room: lantern
set: {fuse_frames: 20}
state: {player.x: -30, player.y: 35}
inputs: [22 right, 2 left dynamite, 8 left, 14 idle, 45 right]
