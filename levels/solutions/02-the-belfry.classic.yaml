# Route: ["vestry", "bell", "crypt"]
format: 1
level: 2
preset: classic
inputs:
  - 15 right
  - 5 right laser
  - 95 right
  - 30 right up
  - 10 up
  - 105 right
  - 5 laser
  - 5 left
  - 5 left laser
  - 45 left
  - 5 left up
