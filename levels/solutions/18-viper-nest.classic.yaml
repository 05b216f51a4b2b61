# Route: ["mouth", "tongue", "east fang", "ribcage", "east coil", "pit", "gorge", "nest"]
format: 1
level: 18
preset: classic
inputs:
  - 25 right
  - 5 right laser
  - 20 idle
  - 60 right
  - 5 right laser
  - 10 right up
  - 15 right
  - 5 laser
  - 45 right
  - 65 left
  - 15 left laser
  - 85 laser
  - 50 left
  - 5 left up laser
  - 5 idle
  - 15 left
  - 5 idle
  - 5 left
  - 5 right laser
  - 10 idle
  - 10 right
  - 5 laser
  - 5 left
  - 5 right laser
  - 50 left
  - 55 right
  - 40 idle
  - 9 right
