# Route: ["wick", "mesa", "steps", "well", "embers", "candle"]
format: 1
level: 6
preset: gentle
inputs:
  - 128 right
  - 40 right up
  - 136 right
  - 16 right up
  - 8 idle
  - 8 right up laser
  - 8 right
  - 16 right up
  - 16 right
  - 16 right up
  - 72 right
  - 8 right laser
  - 40 right
  - 8 right laser
  - 40 right
  - 48 idle
  - 40 left
  - 24 left up
  - 8 left
  - 8 left up
  - 64 left
  - 8 left up
  - 32 left
  - 8 left up
  - 48 left
  - 8 idle
