# Route: ["cellar", "decks", "well", "spindle", "attic"]
format: 1
level: 4
preset: classic
inputs:
  - 105 left laser
  - 5 left
  - 30 left up
  - 20 right up
  - 25 right
  - 10 right up
  - 10 left up
  - 15 left laser
  - 85 laser
  - 5 left
  - 10 left up
  - 10 right up
  - 20 right laser
  - 84 laser
  - 5 right
  - 15 right up
  - 20 left up
  - 5 left
  - 15 left up
  - 20 left laser
  - 82 laser
  - 50 left
  - 5 left up
  - 10 left
  - 5 left up laser
  - 5 idle
  - 5 left laser
  - 85 laser
  - 20 left
  - 10 left up
  - 35 left
  - 20 left laser
  - 81 laser
  - 40 left
  - 15 right
  - 10 laser
  - 5 left dynamite
  - 5 left
  - 51 idle
  - 52 right
