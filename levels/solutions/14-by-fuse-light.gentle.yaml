# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: gentle
inputs:
  - 44 left
  - 22 idle
  - 33 left
  - 10 left up
  - 22 left
  - 22 idle
  - 44 right
  - 11 right laser
  - 11 right
  - 51 right up
  - 16 up
  - 5 right up
  - 209 right
  - 11 idle
  - 22 left
  - 11 left laser
  - 99 left
  - 11 idle
  - 11 right laser
  - 132 right
  - 16 right up
  - 99 right
  - 10 right up
  - 44 right
  - 121 left
  - 10 left up
  - 55 left
  - 16 left up
  - 55 left
  - 11 left up
  - 11 left up laser
  - 10 left up
  - 21 right up
  - 55 right
  - 32 right up
  - 11 right up laser
  - 16 left up
  - 187 left
  - 10 left up
  - 66 left
  - 11 right
  - 11 left laser
  - 32 left
