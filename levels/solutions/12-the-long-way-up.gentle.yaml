# Route: ["sump", "curtain", "chockstone", "vent", "bays", "attic", "lip", "eyrie"]
format: 1
level: 12
preset: gentle
inputs:
  - 11 left up
  - 66 left
  - 11 left up
  - 44 left
  - 99 laser
  - 11 left up laser
  - 38 left up
  - 71 up
  - 36 left up
  - 16 right up
  - 11 left up laser
  - 43 right up
  - 68 left up
  - 55 left
  - 22 left up
  - 33 left
  - 5 left up
  - 88 left
  - 11 left laser
  - 55 left
  - 21 left up
  - 33 left
  - 42 left up
  - 11 left up laser
  - 37 left up
  - 59 right up
  - 66 right
  - 16 right up
  - 33 right
  - 110 right laser
  - 97 right
