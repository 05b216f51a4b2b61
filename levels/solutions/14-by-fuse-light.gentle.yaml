# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: gentle
inputs:
  - 99 left
  - 5 left up
  - 44 left
  - 55 right
  - 11 right laser
  - 75 right up
  - 99 right
  - 11 right up
  - 77 right
  - 33 left
  - 11 left laser
  - 44 left
  - 5 left up
  - 33 left
  - 22 right
  - 11 right up
  - 33 right
  - 11 right up
  - 154 right
  - 11 right up
  - 44 right
  - 11 left laser
  - 220 left
  - 11 left up
  - 22 left
  - 5 left up
  - 11 left
  - 11 left laser
  - 21 left up
  - 22 right up
  - 66 right
  - 32 right up
  - 11 left up
  - 198 left
  - 10 left up
  - 99 left
