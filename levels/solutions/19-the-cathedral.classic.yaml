# Route: ["vestry", "west nave", "font", "east nave", "stair", "undercroft", "ossuary", "crypt"]
format: 1
level: 19
preset: classic
inputs:
  - 65 right
  - 5 left dynamite
  - 5 left
  - 51 idle
  - 75 right
  - 5 right up
  - 5 right
  - 5 right up
  - 30 right
  - 5 right up laser
  - 40 right
  - 5 right up
  - 5 right laser
  - 15 right
  - 65 idle
  - 50 right
  - 5 right up
  - 5 right
  - 5 right up laser
  - 55 right
  - 100 laser
  - 115 right
  - 5 left
  - 10 idle
  - 50 left
  - 5 right laser
  - 10 left
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 70 left
  - 5 left up
  - 10 left
  - 5 left up
  - 25 left
  - 45 right
  - 5 dynamite
  - 10 left
  - 46 idle
  - 50 right
  - 61 left
