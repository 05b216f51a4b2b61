# Route: ["porch", "burrow"]
format: 1
level: 1
preset: gentle
inputs:
  - 24 right
  - 32 right laser
  - 68 laser
  - 48 right
  - 64 idle
  - 32 left
  - 8 left up
  - 27 left
