# Route: ["wick", "mesa", "chimney", "candle"]
format: 1
level: 6
preset: normal
inputs:
  - 64 right
  - 10 right up
  - 24 right
  - 16 right up
  - 8 right
  - 36 right up
  - 144 right
  - 34 right up
  - 32 right
  - 5 up
  - 16 right
  - 8 idle
  - 8 left laser
  - 8 left
  - 8 right
  - 40 left
  - 5 left up
  - 48 left
  - 7 idle
