# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: gentle
inputs:
  - 80 left
  - 8 left up
  - 16 left
  - 16 idle
  - 32 right
  - 8 right laser
  - 8 right
  - 48 right up
  - 168 right
  - 24 left
  - 8 left laser
  - 80 left
  - 184 right
  - 8 right up
  - 24 right
  - 8 right up
  - 24 right
  - 8 left laser
  - 152 left
  - 8 left up
  - 8 idle
  - 8 left up
  - 48 left
  - 8 left laser
  - 8 left
  - 16 left up
  - 8 right up
  - 88 right
  - 8 right up
  - 8 up
  - 8 left up
  - 248 left
  - 8 right laser
  - 21 left
