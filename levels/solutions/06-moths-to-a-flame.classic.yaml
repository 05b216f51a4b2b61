# Route: ["wick", "mesa", "chimney", "candle"]
format: 1
level: 6
preset: classic
inputs:
  - 75 right
  - 30 right up
  - 95 right
  - 20 right up
  - 15 right
  - 10 idle
  - 5 right laser
  - 10 idle
  - 5 laser
  - 15 idle
  - 10 left
  - 5 left up
  - 30 left
  - 5 idle
