# Route: ["lamp-room", "parting", "cellar", "thorn", "spiral"]
format: 1
level: 5
preset: classic
inputs:
  - 60 left
  - 50 right
  - 25 left
  - 40 right
  - 5 right up
  - 5 right
  - 10 idle
  - 45 right
  - 15 right up
  - 15 right
  - 5 right up
  - 75 right
  - 5 right up
  - 40 right
  - 15 right up
  - 15 left up
  - 50 left
  - 5 idle
  - 25 right
