# Route: ["undercroft", "spindle", "well", "decks", "cellar"]
format: 1
level: 4
preset: normal
inputs:
  - 16 left
  - 88 left laser
  - 10 up
  - 8 left
  - 29 left up
  - 32 right up
  - 112 right laser
  - 104 right
  - 8 right up
  - 112 right laser
  - 10 right up
  - 24 right
  - 5 right up
  - 40 right
  - 104 right laser
  - 96 right
  - 40 left
  - 104 left laser
  - 5 left up
  - 8 left
  - 8 left dynamite
  - 40 left
  - 96 right
  - 80 left
  - 64 right
  - 104 right laser
  - 32 right
  - 10 right up
  - 5 right
