# Route: ["crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: classic
inputs:
  - 10 left up
  - 50 left
  - 5 left laser
  - 55 left
  - 5 laser
  - 5 left
  - 5 left laser
  - 30 idle
  - 5 left
  - 5 laser
  - 10 right
  - 35 idle
  - 15 right
  - 5 right up
  - 10 right
  - 5 right up
  - 40 right
  - 35 right up
  - 5 left up laser
  - 40 right up
  - 13 right
