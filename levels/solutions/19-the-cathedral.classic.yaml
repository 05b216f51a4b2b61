# Route: ["vestry", "west nave", "font", "east nave", "stair", "undercroft", "ossuary", "crypt"]
format: 1
level: 19
preset: classic
inputs:
  - 50 right
  - 105 right laser
  - 60 right
  - 15 right up
  - 30 right
  - 5 right up laser
  - 35 right
  - 5 right up
  - 5 right
  - 5 right up laser
  - 15 right
  - 65 idle
  - 5 right up
  - 35 right
  - 10 right up
  - 5 right up laser
  - 35 right
  - 25 right laser
  - 79 laser
  - 110 right
  - 5 left
  - 15 idle
  - 50 left
  - 5 idle
  - 5 dynamite
  - 5 right laser
  - 5 right
  - 46 idle
  - 70 left
  - 5 left up
  - 5 left
  - 5 left up
  - 35 left
  - 40 right
  - 5 left dynamite
  - 5 left
  - 51 idle
  - 50 right
  - 60 left
