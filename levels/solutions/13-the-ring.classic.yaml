# Route: ["loft", "winding", "drip", "crown", "west brow", "gullet", "west pool", "meeting", "heart"]
format: 1
level: 13
preset: classic
inputs:
  - 5 right
  - 10 right laser
  - 90 laser
  - 115 right
  - 5 left up
  - 10 idle
  - 60 left
  - 200 right
  - 35 left
  - 20 left up
  - 5 up
  - 10 left up
  - 30 left
  - 5 left laser
  - 55 left
  - 5 laser
  - 5 left
  - 5 left laser
  - 30 left
  - 10 idle
  - 5 laser
  - 35 right
  - 5 idle
  - 20 right
  - 10 right up
  - 50 right
  - 30 right up
  - 5 up
  - 5 left up laser
  - 25 up
  - 15 right up
  - 11 right
