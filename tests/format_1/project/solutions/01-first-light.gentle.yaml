# Route: ["pithead", "burrow"]
format: 1
level: 1
preset: gentle
inputs:
  - 32 right
  - 104 right laser
  - 40 right
  - 40 idle
  - 48 left
  - 16 left laser
  - 84 laser
  - 54 left
