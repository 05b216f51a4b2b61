# Route: ["lamp-room", "parting", "cellar", "thorn", "spiral"]
format: 1
level: 5
preset: gentle
inputs:
  - 5 left up
  - 110 left
  - 88 right
  - 22 idle
  - 44 left
  - 88 right
  - 5 right up
  - 22 right
  - 11 right up
  - 33 right
  - 32 right up
  - 44 right
  - 27 right up
  - 44 right
  - 5 right up
  - 33 right
  - 22 right up
  - 55 right
  - 59 right up
  - 43 left up
  - 33 left
  - 5 left up
  - 44 left
  - 11 idle
  - 52 right
