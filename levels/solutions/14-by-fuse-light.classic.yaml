# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: classic
inputs:
  - 50 left
  - 5 left up
  - 10 left
  - 5 idle
  - 20 right
  - 5 right laser
  - 5 right
  - 20 right up
  - 5 up
  - 10 right up
  - 105 right
  - 15 left
  - 5 left laser
  - 45 left
  - 110 right
  - 5 right up
  - 10 right
  - 5 right up
  - 10 right
  - 5 up
  - 10 right
  - 5 left laser
  - 90 left
  - 5 left up
  - 5 idle
  - 5 left up
  - 25 left
  - 5 left up
  - 5 left laser
  - 10 left up
  - 10 right up
  - 40 right
  - 10 right up
  - 5 up
  - 5 left up
  - 150 left
  - 5 right laser
  - 16 left
