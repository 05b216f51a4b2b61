# Route: ["porch", "burrow"]
format: 1
level: 1
preset: classic
inputs:
  - 20 right
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 30 right
  - 55 left
  - 5 idle
  - 5 left laser
  - 27 left
