# Route: ["lamp-room", "parting", "boulder", "thorn", "spiral"]
format: 1
level: 5
preset: classic
inputs:
  - 80 left
  - 15 right
  - 5 right laser
  - 170 right
  - 20 idle
  - 90 right
  - 15 right up
  - 15 left up
  - 50 left
  - 5 idle
  - 25 right
