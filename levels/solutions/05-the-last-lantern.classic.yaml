# Route: ["lamp-room", "parting", "cellar", "thorn", "spiral"]
format: 1
level: 5
preset: classic
inputs:
  - 65 left
  - 45 right
  - 25 left
  - 40 right
  - 5 right up
  - 5 right
  - 10 idle
  - 40 right
  - 5 right up
  - 5 right
  - 10 right up
  - 15 right
  - 5 right up
  - 80 right
  - 5 right up
  - 30 right
  - 15 right up
  - 15 left up
  - 50 left
  - 5 idle
  - 25 right
