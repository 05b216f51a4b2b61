# Route: ["spring", "jetty", "narrows", "weir", "portage", "ford", "rapids", "delta"]
format: 1
level: 11
preset: normal
inputs:
  - 32 left
  - 8 left up
  - 56 left
  - 88 right
  - 8 right up
  - 112 right
  - 5 right up
  - 8 right
  - 8 right laser
  - 24 right
  - 8 right up
  - 72 right
  - 8 right up
  - 40 right
  - 8 right up
  - 72 right
  - 112 left laser
  - 48 left
  - 8 left laser
  - 72 left
  - 8 left up
  - 24 left
  - 8 left up laser
  - 8 left
  - 96 left laser
  - 32 left
  - 8 left up
  - 72 left
  - 148 idle
  - 40 left
  - 147 idle
  - 64 left
  - 96 left laser
  - 8 left up
  - 64 left
  - 26 left up
  - 15 left
