# Route: ["vestry", "west nave", "font", "east nave", "stair", "undercroft", "ossuary", "crypt"]
format: 1
level: 19
preset: gentle
inputs:
  - 96 right
  - 104 right laser
  - 96 right
  - 8 right up
  - 8 right
  - 8 right up
  - 48 right
  - 8 right up laser
  - 80 right
  - 8 right up
  - 8 right laser
  - 24 right
  - 8 right up
  - 8 right
  - 8 right up
  - 80 right
  - 16 right up
  - 8 right laser
  - 64 right
  - 32 right laser
  - 71 laser
  - 176 right
  - 112 left
  - 8 right laser
  - 16 left
  - 8 dynamite
  - 8 left
  - 8 up
  - 8 idle
  - 64 up
  - 8 idle
  - 80 left
  - 8 left up
  - 16 left
  - 8 left up
  - 56 left
  - 64 right
  - 8 right dynamite
  - 8 idle
  - 88 up
  - 48 right
  - 16 idle
  - 93 left
