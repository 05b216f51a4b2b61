# Route: ["mouth", "tongue", "east fang", "ribcage", "east coil", "pit", "gorge", "nest"]
format: 1
level: 18
preset: gentle
inputs:
  - 44 right
  - 11 right laser
  - 99 right
  - 11 right up
  - 55 right
  - 5 right up
  - 11 right up laser
  - 10 right up
  - 33 right
  - 11 laser
  - 77 right
  - 77 idle
  - 77 left
  - 110 left laser
  - 99 left
  - 11 left up
  - 11 laser
  - 22 left
  - 5 right up
  - 22 left
  - 11 right
  - 11 right laser
  - 11 idle
  - 22 right
  - 11 idle
  - 11 right
  - 11 left laser
  - 11 right
  - 99 left
  - 88 right
  - 10 right up
  - 44 right
  - 5 left
