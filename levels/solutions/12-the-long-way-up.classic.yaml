# Route: ["sump", "curtain", "chockstone", "vent", "bays", "attic", "lip", "eyrie"]
format: 1
level: 12
preset: classic
inputs:
  - 70 left
  - 106 left laser
  - 18 left up
  - 20 right up
  - 35 left up
  - 5 right up
  - 5 left up laser
  - 10 right up
  - 5 right
  - 31 right up
  - 13 left up
  - 20 left
  - 5 idle
  - 9 left laser
  - 106 left
  - 5 left dynamite
  - 20 idle
  - 8 left laser
  - 86 left
  - 18 up
  - 5 left up laser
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
