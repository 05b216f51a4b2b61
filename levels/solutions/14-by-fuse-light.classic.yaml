# Route: ["last light", "warren", "serpentine", "wellhead", "crossroads", "way back", "glimmer"]
format: 1
level: 14
preset: classic
inputs:
  - 70 left
  - 5 idle
  - 20 right
  - 5 right laser
  - 10 right
  - 25 right up
  - 45 right
  - 5 right up
  - 50 right
  - 15 left
  - 5 left laser
  - 45 left
  - 145 right
  - 5 idle
  - 10 right
  - 90 left
  - 10 left up
  - 5 idle
  - 5 left up
  - 30 left
  - 5 left up laser
  - 10 left up
  - 5 right up
  - 50 right
  - 5 right up
  - 10 up
  - 5 idle
  - 5 left laser
  - 145 left
  - 5 right laser
  - 17 left
