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
  - 66 left
  - 11 left up
  - 88 left
  - 110 left laser
  - 77 left
  - 27 left up
  - 11 left up laser
  - 33 left
  - 5 idle
