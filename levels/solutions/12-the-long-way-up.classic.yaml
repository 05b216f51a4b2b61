# Route: ["sump", "curtain", "chockstone", "vent", "bays", "attic", "lip", "eyrie"]
format: 1
level: 12
preset: classic
inputs:
  - 70 left
  - 106 left laser
  - 20 left up
  - 8 right up
  - 22 up
  - 23 left up
  - 5 right up
  - 5 left up laser
  - 10 right up
  - 5 right
  - 31 right up
  - 13 left up
  - 20 left
  - 5 idle
  - 9 left laser
  - 94 left
  - 5 dynamite
  - 12 left laser
  - 5 left
  - 20 idle
  - 86 left laser
  - 8 left
  - 18 left up
  - 5 up laser
  - 30 left up
  - 8 right up
  - 5 up
  - 10 right
  - 91 idle
  - 22 right
  - 42 idle
  - 33 right
  - 107 right laser
  - 47 right
