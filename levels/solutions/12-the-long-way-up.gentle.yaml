# Route: ["sump", "curtain", "chockstone", "vent", "bays", "attic", "lip", "eyrie"]
format: 1
level: 12
preset: gentle
inputs:
  - 5 left up
  - 121 left
  - 11 laser
  - 88 left laser
  - 11 left up laser
  - 42 left up
  - 16 right up
  - 91 left up
  - 11 right up
  - 11 left up laser
  - 27 right up
  - 11 right
  - 69 up
  - 16 left up
  - 44 left
  - 5 left up
  - 143 left
  - 11 left up
  - 44 left
  - 11 left up
  - 55 left
  - 22 left up
  - 11 left
  - 62 left up
  - 59 up
  - 33 right
  - 11 right up
  - 33 right
  - 16 right up
  - 33 right
  - 110 right laser
  - 11 right
  - 11 right up
  - 44 right
  - 5 right up
  - 11 right up laser
  - 21 right up
  - 20 right
