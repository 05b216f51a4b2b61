# Route: ["lamp-room", "parting", "cellar", "thorn", "spiral"]
format: 1
level: 5
preset: gentle
inputs:
  - 104 left
  - 80 right
  - 40 left
  - 24 idle
  - 48 right
  - 8 right up
  - 88 right
  - 24 right up
  - 24 right
  - 8 right up
  - 208 right
  - 8 right up
  - 8 right
  - 8 right up
  - 24 up
  - 16 left up
  - 72 left
  - 48 right
