# Route: ["gallery", "stairs", "harp", "stage"]
format: 1
level: 3
preset: classic
inputs:
  - 55 right
  - 40 left
  - 5 idle
  - 5 left laser
  - 60 left
  - 5 left up
  - 5 left laser
  - 100 left
  - 5 left dynamite
  - 5 left
  - 51 idle
  - 45 left
  - 10 left up
  - 5 left up laser
  - 10 left
  - 5 idle
