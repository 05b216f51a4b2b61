# Route: ["mouth", "tongue", "east fang", "ribcage", "east coil", "pit", "gorge", "nest"]
format: 1
level: 18
preset: classic
inputs:
  - 25 right
  - 5 right laser
  - 20 idle
  - 55 right
  - 5 right up laser
  - 5 right
  - 10 right up
  - 10 right
  - 5 idle
  - 5 right
  - 5 right laser
  - 35 right
  - 40 idle
  - 35 left
  - 20 left laser
  - 80 laser
  - 50 left
  - 5 left up laser
  - 15 left
  - 5 right up
  - 5 idle
  - 5 left
  - 5 right laser
  - 10 idle
  - 10 right
  - 5 laser
  - 5 left
  - 5 right laser
  - 50 left
  - 40 right
  - 5 right up
  - 10 right
  - 5 right up
  - 10 right
  - 5 left
  - 5 left laser
