# Route: ["mouth", "tongue", "east fang", "ribcage", "east coil", "pit", "gorge", "nest"]
format: 1
level: 18
preset: normal
inputs:
  - 40 right
  - 8 right laser
  - 40 idle
  - 96 right
  - 5 right up
  - 8 right up laser
  - 8 right up
  - 24 right
  - 8 laser
  - 80 right
  - 96 left
  - 112 left laser
  - 32 left
  - 10 left up
  - 24 left
  - 8 left up
  - 8 laser
  - 8 left
  - 8 idle
  - 16 left
  - 5 right up
  - 24 left
  - 40 right
  - 8 laser
  - 8 left
  - 8 right laser
  - 80 left
  - 96 right
  - 5 right up
  - 24 right
  - 14 left
