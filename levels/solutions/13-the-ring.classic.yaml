# Route: ["crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: classic
inputs:
  - 10 left up
  - 40 left
  - 5 left laser
  - 55 left
  - 5 idle
  - 5 right
  - 5 left
  - 5 laser
  - 35 left
  - 10 idle
  - 5 laser
  - 60 right
  - 10 right up
  - 50 right
  - 15 right up
  - 5 right
  - 5 right up
  - 5 right
  - 5 right up
  - 5 left up laser
  - 30 right up
  - 10 right
