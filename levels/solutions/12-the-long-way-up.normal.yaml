# Route: ["sump", "curtain", "chockstone", "vent", "bays", "attic", "lip", "eyrie"]
format: 1
level: 12
preset: normal
inputs:
  - 48 left
  - 8 left up
  - 48 left
  - 16 laser
  - 80 left laser
  - 8 left up laser
  - 36 left up
  - 79 right up
  - 103 left up
  - 24 left
  - 5 left up
  - 24 left
  - 5 left up
  - 72 left
  - 8 left up
  - 40 left
  - 8 left up
  - 64 left
  - 18 left up
  - 16 left
  - 66 left up
  - 34 right up
  - 16 right
  - 5 right up
  - 40 right
  - 8 right up
  - 24 right
  - 24 right laser
  - 76 laser
  - 80 right
  - 8 right up laser
  - 16 right up
  - 18 right
