# Route: ["vestry", "bell", "crypt"]
format: 1
level: 2
preset: gentle
inputs:
  - 11 right
  - 10 right up
  - 11 right laser
  - 110 right
  - 11 right up
  - 44 right
  - 84 right up
  - 55 right
  - 11 right up
  - 99 right
  - 44 left
  - 11 left laser
  - 33 left
  - 11 left up
  - 16 left
