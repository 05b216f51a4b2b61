# Route: ["wick", "mesa", "steps", "well", "embers", "candle"]
format: 1
level: 6
preset: classic
inputs:
  - 80 right
  - 20 right up
  - 5 right
  - 5 right up
  - 5 idle
  - 75 right
  - 10 right up
  - 5 idle
  - 5 right up laser
  - 5 right
  - 5 right up
  - 10 right
  - 10 right up
  - 50 right
  - 5 right laser
  - 25 right
  - 5 right laser
  - 25 right
  - 50 left
  - 20 left up
  - 45 left
  - 5 left up
  - 15 left
  - 5 left up
  - 35 left
  - 5 right
