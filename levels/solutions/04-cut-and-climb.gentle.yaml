# Route: ["undercroft", "spindle", "well", "decks", "cellar"]
format: 1
level: 4
preset: gentle
inputs:
  - 33 left
  - 88 left laser
  - 10 up
  - 48 left up
  - 31 right up
  - 11 right
  - 110 right laser
  - 121 right
  - 16 right up
  - 110 right laser
  - 16 right up
  - 33 right
  - 15 right up
  - 33 right
  - 110 right laser
  - 110 right
  - 44 left
  - 110 left laser
  - 11 left
  - 11 left dynamite
  - 55 left
  - 55 right laser
  - 55 right
  - 22 idle
  - 88 left
  - 77 right
  - 22 right laser
  - 81 laser
  - 65 right
