# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: normal
inputs:
  - 80 left
  - 5 left up
  - 32 left
  - 40 right
  - 8 right laser
  - 8 right
  - 41 right up
  - 8 up
  - 8 right up
  - 88 right
  - 10 right up
  - 56 right
  - 16 left
  - 5 left up
  - 8 left laser
  - 32 left
  - 8 left up
  - 24 left
  - 96 right
  - 10 right up
  - 72 right
  - 8 right up
  - 16 right
  - 5 right up
  - 32 right
  - 8 left laser
  - 112 left
  - 5 left up
  - 32 left
  - 8 left up
  - 56 left
  - 8 left up laser
  - 21 left up
  - 13 right up
  - 56 right
  - 24 right up
  - 8 left up
  - 48 left
  - 8 left up
  - 88 left
  - 8 left up
  - 72 left
  - 8 right laser
  - 22 left
