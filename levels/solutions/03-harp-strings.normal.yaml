# Route: ["gallery", "stairs", "harp", "stage"]
format: 1
level: 3
preset: normal
inputs:
  - 96 right
  - 72 left
  - 8 left laser
  - 5 left up
  - 72 left
  - 10 left up
  - 8 up laser
  - 8 left
  - 5 left up
  - 8 left up laser
  - 64 left
  - 10 left up
  - 32 left
  - 104 left laser
  - 56 left
  - 21 left up
  - 32 left
