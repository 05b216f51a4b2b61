# Route: ["loft", "winding", "drip", "crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: gentle
inputs:
  - 110 right laser
  - 121 right
  - 16 right up
  - 66 right
  - 88 left
  - 5 left up
  - 33 left
  - 22 right
  - 11 right up laser
  - 66 right
  - 16 right up
  - 99 right
  - 16 right up
  - 22 right
  - 11 right laser
  - 99 right
  - 11 idle
  - 11 laser
  - 66 left
  - 51 left up
  - 11 up
  - 10 left up
  - 55 left
  - 11 left laser
  - 99 left
  - 11 left laser
  - 11 idle
  - 22 left
  - 11 left laser
  - 55 left
  - 22 idle
  - 11 laser
  - 110 right
  - 16 right up
  - 99 right
  - 75 right up
  - 11 right
  - 16 up
  - 11 left up laser
  - 27 up
  - 33 right up
  - 11 left up laser
  - 42 right
