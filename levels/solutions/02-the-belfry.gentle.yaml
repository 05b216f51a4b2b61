# Route: ["vestry", "bell", "crypt"]
format: 1
level: 2
preset: gentle
inputs:
  - 16 right up
  - 22 right
  - 11 right laser
  - 22 right up
  - 22 right
  - 5 right up
  - 77 right
  - 78 right up
  - 121 right
  - 10 right up
  - 44 right
  - 44 left
  - 11 left laser
  - 64 left
