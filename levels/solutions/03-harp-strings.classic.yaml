# Route: ["gallery", "stairs", "harp", "stage"]
format: 1
level: 3
preset: classic
inputs:
  - 55 right
  - 50 left
  - 5 left laser
  - 45 left
  - 5 left up
  - 5 left up laser
  - 90 left
  - 105 left laser
  - 45 left
  - 10 left up
  - 16 left
