# Route: ["crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: normal
inputs:
  - 23 left up
  - 64 left
  - 8 left laser
  - 96 left
  - 8 laser
  - 8 left
  - 8 left laser
  - 56 left
  - 8 laser
  - 104 right
  - 8 right up
  - 16 right
  - 5 right up
  - 24 right
  - 8 right up
  - 16 right
  - 51 right up
  - 8 right
  - 16 right up
  - 8 left up laser
  - 51 right up
  - 21 right
