# Route: ["cellar", "decks", "well", "spindle", "attic"]
format: 1
level: 4
preset: classic
inputs:
  - 20 left laser
  - 81 laser
  - 5 left
  - 40 left up
  - 25 right up
  - 35 right
  - 10 right up
  - 10 left up
  - 20 left laser
  - 83 laser
  - 10 left
  - 10 left up
  - 10 right up
  - 5 right
  - 100 right laser
  - 30 right up
  - 40 left up
  - 15 left laser
  - 85 laser
  - 55 left
  - 5 left up
  - 15 left
  - 5 dynamite
  - 5 left up
  - 5 left
  - 46 idle
  - 15 left
  - 10 left up
  - 40 left
  - 105 left laser
  - 40 left
  - 15 right
  - 10 right laser
  - 90 laser
  - 37 right
