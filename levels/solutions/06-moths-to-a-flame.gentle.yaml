# Route: ["wick", "mesa", "chimney", "candle"]
format: 1
level: 6
preset: gentle
inputs:
  - 132 right
  - 74 right up
  - 176 right
  - 42 right up
  - 22 right
  - 11 right laser
  - 22 right
  - 11 laser
  - 66 left
  - 11 left up
  - 66 left
  - 6 right
