# Route: ["mouth", "tongue", "east fang", "ribcage", "east coil", "pit", "gorge", "nest"]
format: 1
level: 18
preset: gentle
inputs:
  - 40 right
  - 8 right laser
  - 40 idle
  - 104 right
  - 8 right laser
  - 8 right up
  - 8 right
  - 8 right up
  - 24 right
  - 8 right laser
  - 72 right
  - 16 idle
  - 96 left
  - 104 left laser
  - 80 left
  - 8 left up laser
  - 16 left
  - 16 idle
  - 8 left
  - 24 idle
  - 16 right
  - 8 laser
  - 8 right
  - 8 left
  - 8 right laser
  - 80 left
  - 32 idle
  - 64 right
  - 72 idle
  - 14 right
