# Route: ["spring", "jetty", "narrows", "weir", "portage", "ford", "rapids", "delta"]
format: 1
level: 11
preset: normal
inputs:
  - 32 left
  - 8 left up
  - 56 left
  - 104 right
  - 8 right up
  - 88 right
  - 5 right up
  - 8 right
  - 8 right laser
  - 32 right
  - 8 right up
  - 72 right
  - 10 right up
  - 88 right
  - 32 left
  - 16 laser
  - 88 left laser
  - 24 left
  - 5 left up
  - 24 left
  - 8 laser
  - 56 left
  - 10 left up
  - 32 left
  - 8 left up
  - 112 left laser
  - 10 left up
  - 24 left
  - 5 left up
  - 88 left
  - 10 left up
  - 24 left
  - 8 left up laser
  - 80 left
  - 16 left laser
  - 84 laser
  - 48 left
  - 5 left up
  - 8 left up laser
  - 5 left up
  - 16 left
  - 16 left up
  - 15 left
