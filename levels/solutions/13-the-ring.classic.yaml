# Route: ["crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: classic
inputs:
  - 10 left up
  - 40 left
  - 5 left laser
  - 55 left
  - 5 laser
  - 10 left
  - 5 left laser
  - 30 left
  - 5 right
  - 5 left laser
  - 60 right
  - 10 right up
  - 50 right
  - 15 right up
  - 5 right
  - 10 right up
  - 5 right
  - 5 left up laser
  - 30 right up
  - 10 right
