# Route: ["sump", "curtain", "chockstone", "vent", "bays", "attic", "lip", "eyrie"]
format: 1
level: 12
preset: normal
inputs:
  - 48 left
  - 10 left up
  - 40 left
  - 96 left laser
  - 5 up
  - 8 left up laser
  - 29 left up
  - 56 up
  - 31 left up
  - 13 right up
  - 8 left up laser
  - 59 right up
  - 21 left up
  - 24 left
  - 5 left up
  - 16 left
  - 8 right
  - 80 left
  - 18 left up
  - 24 left
  - 5 left up
  - 8 left laser
  - 8 left
  - 8 up laser
  - 24 left
  - 5 left up
  - 48 left
  - 91 left up
  - 26 right up
  - 24 right
  - 10 right up
  - 72 right
  - 24 right laser
  - 76 laser
  - 90 right
