# Route: ["pithead", "burrow"]
format: 1
level: 1
preset: gentle
inputs:
  - 33 right
  - 110 right laser
  - 44 right
  - 55 idle
  - 44 left
  - 99 left laser
  - 11 left up laser
  - 44 left
