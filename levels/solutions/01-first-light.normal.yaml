# Route: ["pithead", "burrow"]
format: 1
level: 1
preset: normal
inputs:
  - 24 right
  - 104 right laser
  - 48 right
  - 80 left
  - 104 left laser
  - 32 left
  - 10 left up
  - 5 left
