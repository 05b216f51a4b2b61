format: 1
level: 2
preset: gentle
set: {gravity: 92/256, fuse_frames: 12}
room: bell
inputs:
  - 12 up left
  - set gravity=0.5
  - 10 laser
  - 2 pause
  - 2 idle
  - 2 pause
  - 8 quit
