# Route: ["ledge", "bend", "pocket"]
format: 1
level: 2
preset: gentle
inputs:
  - 40 left
  - 8 left up
  - 8 left laser
  - 32 left
  - 88 right
  - 8 right laser
  - 32 right
  - 24 right laser
  - 76 laser
  - 8 right up
  - 80 right
  - 24 right up
  - 8 right laser
  - 16 right up
  - 36 right
