# Route: ["loft", "winding", "drip", "crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: normal
inputs:
  - 104 right laser
  - 184 right
  - 16 left
  - 5 left up
  - 16 left
  - 5 left up
  - 40 left
  - 16 idle
  - 32 right
  - 5 right up
  - 48 right
  - 8 left laser
  - 248 right
  - 5 left up
  - 88 left
  - 43 left up
  - 5 right up
  - 10 left up
  - 64 left
  - 8 left laser
  - 72 left
  - 8 right
  - 8 left laser
  - 16 left
  - 40 idle
  - 8 left
  - 8 idle
  - 8 laser
  - 80 right
  - 5 right up
  - 24 right
  - 5 right up
  - 40 right
  - 13 right up
  - 16 right
  - 57 right up
  - 8 left up laser
  - 33 up
  - 24 right up
  - 16 right
