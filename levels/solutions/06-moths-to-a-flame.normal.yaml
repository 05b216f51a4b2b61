# Route: ["wick", "mesa", "chimney", "candle"]
format: 1
level: 6
preset: normal
inputs:
  - 64 right
  - 18 right up
  - 24 right
  - 47 right up
  - 128 right
  - 31 right up
  - 16 right
  - 8 up
  - 8 right up
  - 24 right
  - 8 idle
  - 8 laser
  - 40 idle
  - 16 left
  - 5 left up
  - 56 left
  - 5 right
