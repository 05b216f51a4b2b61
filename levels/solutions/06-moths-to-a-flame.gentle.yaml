# Route: ["wick", "mesa", "chimney", "candle"]
format: 1
level: 6
preset: gentle
inputs:
  - 44 right
  - 11 right up
  - 44 right
  - 16 right up
  - 11 right
  - 58 right up
  - 110 right
  - 11 right up
  - 44 right
  - 44 right up
  - 22 right
  - 11 right laser
  - 11 right
  - 11 left
  - 11 right laser
  - 55 left
  - 5 left up
  - 66 left
  - 7 idle
