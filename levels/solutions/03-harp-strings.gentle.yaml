# Route: ["gallery", "stairs", "harp", "stage"]
format: 1
level: 3
preset: gentle
inputs:
  - 88 right
  - 32 idle
  - 56 left
  - 8 left laser
  - 80 left
  - 8 left up
  - 8 left laser
  - 152 left
  - 104 left laser
  - 72 left
  - 8 left up
  - 8 left up laser
  - 24 left
