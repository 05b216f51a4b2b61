# Route: ["wick", "mesa", "chimney", "candle"]
format: 1
level: 6
preset: classic
inputs:
  - 80 right
  - 25 right up
  - 5 idle
  - 90 right
  - 15 right up
  - 20 right
  - 10 idle
  - 5 right laser
  - 5 idle
  - 5 laser
  - 30 left
  - 5 left up
  - 30 left
  - 5 right
