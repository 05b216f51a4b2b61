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
  - 25 right up
  - 110 right
  - 10 idle
  - 10 left
  - 5 left laser
  - 45 left
  - 110 right
  - 5 right up
  - 15 right
  - 5 right up
  - 15 right
  - 5 left laser
  - 90 left
  - 5 left up
  - 5 idle
  - 5 left up
  - 30 left
  - 5 left laser
  - 5 left
  - 10 left up
  - 5 right up
  - 45 right
  - 10 right up
  - 5 left up
  - 145 left
  - 5 right laser
  - 18 left
