# Route: ["gallery", "stairs", "harp", "stage"]
format: 1
level: 3
preset: normal
inputs:
  - 96 right
  - 24 left
  - 8 idle
  - 48 left
  - 8 left laser
  - 88 left
  - 8 left up
  - 8 up laser
  - 16 left
  - 5 left up
  - 8 left up laser
  - 104 left
  - 104 left laser
  - 16 left
  - 10 left up
  - 24 left
  - 16 left up
  - 8 left laser
  - 5 left up
  - 16 left
