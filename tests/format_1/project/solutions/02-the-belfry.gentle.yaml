# Route: ["vestry", "bell", "crypt"]
format: 1
level: 2
preset: gentle
inputs:
  - 24 right
  - 8 right laser
  - 168 right
  - 8 right up
  - 8 right
  - 40 right up
  - 152 right
  - 32 left
  - 8 left laser
  - 55 left
