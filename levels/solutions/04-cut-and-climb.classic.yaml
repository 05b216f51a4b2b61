# Route: ["undercroft", "spindle", "well", "decks", "cellar"]
format: 1
level: 4
preset: classic
inputs:
  - 10 left
  - 20 left laser
  - 80 laser
  - 5 left up
  - 5 left
  - 15 left up
  - 20 right up
  - 105 right laser
  - 60 right
  - 5 right up
  - 5 right
  - 5 right laser
  - 5 right up
  - 10 right laser
  - 81 laser
  - 15 right
  - 10 right up
  - 35 right
  - 100 right laser
  - 60 right
  - 20 left
  - 10 left laser
  - 90 laser
  - 5 left up
  - 10 left
  - 5 dynamite
  - 20 left
  - 10 right
  - 26 idle
  - 5 right up
  - 25 right
  - 45 left
  - 40 right
  - 5 laser
  - 5 right
  - 92 laser
  - 33 right
