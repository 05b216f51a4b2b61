# Route: ["sump", "curtain", "chockstone", "vent", "bays", "attic", "lip", "eyrie"]
format: 1
level: 12
preset: classic
inputs:
  - 70 left
  - 102 laser
  - 10 left
  - 15 left up
  - 25 up
  - 5 left up
  - 5 left
  - 5 left up
  - 10 up
  - 5 up laser
  - 5 right up
  - 5 right
  - 5 right up
  - 25 up
  - 5 left up
  - 10 left
  - 5 left up
  - 115 left
  - 5 up laser
  - 90 left
  - 10 left up
  - 5 right up
  - 5 left
  - 5 left up laser
  - 5 left up
  - 15 up
  - 5 idle
  - 10 up
  - 20 right
  - 5 right up
  - 50 right
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 50 right
  - 5 right up laser
  - 5 right
  - 5 right up
  - 12 right
