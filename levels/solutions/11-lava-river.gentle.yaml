# Route: ["spring", "jetty", "narrows", "weir", "portage", "ford", "rapids", "delta"]
format: 1
level: 11
preset: gentle
inputs:
  - 40 left
  - 8 left laser
  - 56 left
  - 104 right
  - 8 right up
  - 96 right
  - 8 right up
  - 8 right
  - 8 right laser
  - 24 right
  - 8 right up
  - 104 right
  - 8 right up
  - 80 right
  - 32 left
  - 104 left laser
  - 48 left
  - 8 left laser
  - 112 left
  - 8 left up
  - 24 left laser
  - 79 laser
  - 40 left
  - 8 left up
  - 104 left
  - 8 left up
  - 16 left
  - 16 left up
  - 8 left
  - 8 left up
  - 56 left
  - 24 left laser
  - 76 laser
  - 88 left
  - 16 left up
  - 22 left
