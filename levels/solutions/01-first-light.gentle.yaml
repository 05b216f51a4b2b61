# Route: ["pithead", "burrow"]
format: 1
level: 1
preset: gentle
inputs:
  - 5 right up
  - 11 right
  - 44 right laser
  - 63 laser
  - 55 right
  - 99 left
  - 99 left laser
  - 11 left up laser
  - 45 left
