# Route: ["crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: gentle
inputs:
  - 31 left up
  - 77 left
  - 11 left up laser
  - 66 left
  - 11 left laser
  - 33 left
  - 11 idle
  - 11 left laser
  - 66 left
  - 11 right
  - 11 left laser
  - 99 right
  - 11 right up
  - 99 right
  - 21 right up
  - 22 right
  - 48 right up
  - 11 right
  - 22 up
  - 11 left up laser
  - 73 right up
  - 22 right
  - 9 idle
