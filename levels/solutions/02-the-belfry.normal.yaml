# Route: ["vestry", "bell", "crypt"]
format: 1
level: 2
preset: normal
inputs:
  - 24 right
  - 8 right laser
  - 16 right
  - 21 right up
  - 40 right
  - 23 right up
  - 24 right
  - 57 right up
  - 24 right
  - 5 right up
  - 104 right
  - 16 left
  - 8 right laser
  - 8 left
  - 8 idle
  - 8 left up laser
  - 50 left
