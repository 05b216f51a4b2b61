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
  - 50 right
  - 20 right up
  - 15 right
  - 5 right up
  - 120 right
  - 25 right up
  - 20 left up
  - 45 left
  - 27 right
