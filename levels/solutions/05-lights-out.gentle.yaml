# Route: ["lamp-room", "parting", "boulder", "thorn", "spiral"]
format: 1
level: 5
preset: gentle
inputs:
  - 104 left
  - 56 right
  - 8 right laser
  - 280 right
  - 24 idle
  - 152 right
  - 8 right up
  - 8 right
  - 8 right up
  - 24 up
  - 16 left up
  - 72 left
  - 48 right
