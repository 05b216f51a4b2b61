# Route: ["lamp-room", "parting", "cellar", "thorn", "spiral"]
format: 1
level: 5
preset: normal
inputs:
  - 32 left
  - 10 left up
  - 48 left
  - 80 right
  - 48 left
  - 64 right
  - 5 right up
  - 40 right
  - 13 right up
  - 16 right
  - 23 right up
  - 40 right
  - 18 right up
  - 24 right
  - 8 right up
  - 24 idle
  - 72 right
  - 18 right up
  - 8 right
  - 5 right up
  - 24 right
  - 28 right up
  - 32 left up
  - 72 left
  - 8 idle
  - 44 right
