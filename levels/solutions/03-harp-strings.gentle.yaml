# Route: ["gallery", "stairs", "harp", "stage"]
format: 1
level: 3
preset: gentle
inputs:
  - 96 right
  - 24 left
  - 8 idle
  - 48 left
  - 8 left laser
  - 80 left
  - 8 left up
  - 8 left laser
  - 160 left
  - 104 left laser
  - 72 left
  - 8 left up
  - 8 left up laser
  - 24 left
