# Route: ["vestry", "bell", "crypt"]
format: 1
level: 2
preset: normal
inputs:
  - 24 right
  - 8 right laser
  - 16 right
  - 10 right up
  - 72 right
  - 13 right up
  - 24 right
  - 53 right up
  - 120 right
  - 8 right up
  - 24 right
  - 16 left
  - 8 right laser
  - 16 left
  - 8 left up laser
  - 37 left
