# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: classic
inputs:
  - 20 left
  - 15 idle
  - 15 left
  - 5 left up
  - 10 left
  - 5 idle
  - 20 right
  - 5 right laser
  - 10 right
  - 20 right up
  - 10 up
  - 5 right up
  - 105 right
  - 15 left
  - 5 left laser
  - 45 left
  - 145 right
  - 5 idle
  - 10 right
  - 100 left
  - 5 left up
  - 30 left
  - 5 left laser
  - 5 left
  - 10 left up
  - 10 right up
  - 40 right
  - 5 right up
  - 5 right up laser
  - 5 up
  - 5 left up
  - 150 left
  - 5 left laser
  - 5 left
  - 5 idle
