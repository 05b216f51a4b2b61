# Route: ["gallery", "stairs", "harp", "stage"]
format: 1
level: 3
preset: gentle
inputs:
  - 5 right up
  - 99 right
  - 99 left
  - 11 left laser
  - 121 left
  - 10 left up
  - 176 left
  - 110 left laser
  - 11 left
  - 22 left up
  - 33 left
  - 21 left up
  - 11 left laser
  - 19 left
