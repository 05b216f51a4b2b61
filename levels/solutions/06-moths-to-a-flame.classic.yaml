# Route: ["wick", "mesa", "steps", "well", "embers", "candle"]
format: 1
level: 6
preset: classic
inputs:
  - 80 right
  - 25 right up
  - 75 right
  - 10 right up
  - 5 right laser
  - 5 right up
  - 5 right
  - 5 right up
  - 5 right
  - 5 right up
  - 40 right
  - 5 right laser
  - 50 right
  - 5 left
  - 5 right laser
  - 25 right
  - 50 left
  - 15 left up
  - 5 left
  - 5 left up
  - 50 left
  - 5 left up
  - 10 left
  - 5 left up
  - 5 left
  - 5 left laser
  - 25 left
  - 5 right
