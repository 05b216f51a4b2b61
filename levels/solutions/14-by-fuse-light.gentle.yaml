# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: gentle
inputs:
  - 112 left
  - 16 idle
  - 32 right
  - 8 right laser
  - 48 right up
  - 64 right
  - 8 right up
  - 96 right
  - 24 left
  - 8 left laser
  - 72 left
  - 8 idle
  - 240 right
  - 8 idle
  - 16 right
  - 152 left
  - 8 left up
  - 8 idle
  - 8 left up
  - 48 left
  - 8 left laser
  - 8 left
  - 16 left up
  - 8 right up
  - 80 right
  - 8 right up
  - 8 up
  - 8 left up
  - 8 left laser
  - 240 left
  - 8 right laser
  - 21 left
