# Route: ["crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: gentle
inputs:
  - 16 left up
  - 72 left
  - 8 left laser
  - 88 left
  - 8 right
  - 8 left
  - 8 laser
  - 8 left
  - 8 left laser
  - 48 idle
  - 8 left
  - 8 laser
  - 104 right
  - 16 right up
  - 80 right
  - 16 right up
  - 8 right
  - 8 right up
  - 8 right
  - 16 right up
  - 8 left up laser
  - 48 right up
  - 28 right
