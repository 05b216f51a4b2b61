# Route: ["lamp-room", "parting", "cellar", "thorn", "spiral"]
format: 1
level: 5
preset: normal
inputs:
  - 32 left
  - 8 left up
  - 48 left
  - 80 right
  - 48 left
  - 64 right
  - 5 right up
  - 56 right
  - 13 right up
  - 16 right
  - 21 right up
  - 32 right
  - 5 right up
  - 152 right
  - 13 right up
  - 24 right
  - 34 right up
  - 28 left up
  - 72 left
  - 8 idle
  - 45 right
