# Route: ["cellar", "decks", "well", "spindle", "attic"]
format: 1
level: 4
preset: normal
inputs:
  - 104 left laser
  - 61 left up
  - 46 right up
  - 32 right
  - 23 right up
  - 13 left up
  - 104 left laser
  - 8 left
  - 23 left up
  - 13 right up
  - 104 right laser
  - 34 right up
  - 71 left up
  - 8 left
  - 24 left laser
  - 77 laser
  - 96 left
  - 5 left up
  - 16 left laser
  - 8 left up laser
  - 8 idle
  - 16 laser
  - 64 left laser
  - 8 left up
  - 16 left
  - 8 left up
  - 64 left
  - 32 left laser
  - 69 laser
  - 64 left
  - 24 right
  - 8 laser
  - 8 right
  - 90 laser
  - 62 right
