# Route: ["cellar", "decks", "well", "spindle", "attic"]
format: 1
level: 4
preset: gentle
inputs:
  - 99 left laser
  - 11 left up laser
  - 48 left up
  - 80 up
  - 44 right
  - 32 right up
  - 16 left up
  - 110 left laser
  - 32 left up
  - 16 right up
  - 99 right laser
  - 11 up laser
  - 38 right up
  - 91 left up
  - 11 left
  - 110 left laser
  - 11 left
  - 11 left up
  - 66 left
  - 16 left up
  - 110 left laser
  - 16 left up
  - 33 left
  - 10 left up
  - 44 left
  - 99 left laser
  - 11 left up laser
  - 66 left
  - 33 right
  - 11 laser
  - 11 right laser
  - 81 laser
  - 22 right
  - 10 right up
  - 29 right
