# Route: ["sump", "curtain", "chockstone", "vent", "bays", "attic", "lip", "eyrie"]
format: 1
level: 12
preset: gentle
inputs:
  - 120 left
  - 100 laser
  - 16 left
  - 24 left up
  - 16 up
  - 8 idle
  - 32 up
  - 8 left
  - 16 left up
  - 8 up
  - 8 up laser
  - 8 right
  - 8 up
  - 8 right up
  - 8 right
  - 8 right up
  - 8 left up
  - 8 idle
  - 32 up
  - 24 left
  - 8 left up
  - 192 left
  - 8 up laser
  - 104 left
  - 16 left up
  - 8 left
  - 8 left up
  - 8 left
  - 8 left up laser
  - 8 right
  - 8 left up
  - 8 left
  - 32 up
  - 8 right up
  - 40 right
  - 8 right up
  - 80 right
  - 24 right laser
  - 76 laser
  - 88 right
  - 8 right up laser
  - 8 right
  - 8 right up
  - 20 right
