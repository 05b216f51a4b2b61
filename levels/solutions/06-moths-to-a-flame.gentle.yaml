# Route: ["wick", "mesa", "chimney", "candle"]
format: 1
level: 6
preset: gentle
inputs:
  - 120 right
  - 8 right up
  - 8 right
  - 32 right up
  - 112 right
  - 8 right up
  - 24 right
  - 24 right up
  - 8 right
  - 8 right laser
  - 24 right
  - 8 laser
  - 56 left
  - 8 left up
  - 48 left
  - 6 idle
