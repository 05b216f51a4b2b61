# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: normal
inputs:
  - 40 left
  - 24 idle
  - 8 left
  - 8 left up
  - 32 left
  - 64 right
  - 8 right laser
  - 44 right up
  - 5 left up
  - 5 right up
  - 176 right
  - 32 left
  - 8 left laser
  - 24 left
  - 10 left up
  - 24 left
  - 16 right
  - 8 right laser
  - 48 right
  - 10 right up
  - 16 right
  - 5 right up
  - 152 right
  - 8 left laser
  - 24 idle
  - 200 left
  - 21 left up
  - 5 up
  - 8 left up laser
  - 10 right up
  - 56 right
  - 13 right up
  - 8 right up laser
  - 13 left up
  - 176 left
  - 10 left up
  - 48 left
  - 8 left laser
  - 8 idle
  - 5 left
