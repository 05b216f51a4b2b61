# Route: ["lamp-room", "parting", "cellar", "thorn", "spiral"]
format: 1
level: 5
preset: gentle
inputs:
  - 121 left
  - 99 right
  - 55 left
  - 33 idle
  - 44 right
  - 5 right up
  - 33 right
  - 11 left
  - 77 right
  - 43 right up
  - 44 right
  - 5 right up
  - 77 right
  - 16 right up
  - 66 right
  - 22 right up
  - 22 right
  - 43 right up
  - 43 left up
  - 33 left
  - 5 left up
  - 44 left
  - 11 idle
  - 52 right
