# Route: ["cellar", "decks", "well", "spindle", "attic"]
format: 1
level: 4
preset: gentle
inputs:
  - 8 left
  - 104 left laser
  - 48 left up
  - 8 right up
  - 24 up
  - 8 right up
  - 40 right
  - 24 right up
  - 8 left up
  - 16 left
  - 104 left laser
  - 8 left
  - 16 left up
  - 16 right up
  - 16 right
  - 24 right laser
  - 76 laser
  - 8 right up
  - 8 right
  - 8 right up
  - 56 left up
  - 8 left
  - 8 left up
  - 112 left laser
  - 80 left
  - 8 left up
  - 16 left
  - 8 left up laser
  - 8 left
  - 84 laser
  - 8 left up
  - 16 left
  - 8 left up
  - 80 left
  - 24 left laser
  - 76 laser
  - 64 left
  - 32 right
  - 100 laser
  - 8 right up
  - 40 right
  - 6 right up
