# Route: ["spring", "jetty", "narrows", "weir", "portage", "ford", "rapids", "delta"]
format: 1
level: 11
preset: gentle
inputs:
  - 44 left
  - 11 left laser
  - 5 left up
  - 55 left
  - 121 right
  - 16 right up
  - 121 right
  - 11 right up
  - 11 right laser
  - 22 right
  - 5 right up
  - 22 right
  - 10 right up
  - 99 right
  - 5 right up
  - 44 right
  - 11 right up
  - 33 right
  - 44 idle
  - 110 left laser
  - 198 left
  - 11 left up
  - 99 left laser
  - 11 left up laser
  - 33 left
  - 10 left up
  - 33 left
  - 11 left up
  - 55 left
  - 10 left up
  - 44 left
  - 11 left up
  - 99 left
  - 110 left laser
  - 16 left up
  - 55 left
  - 37 left up
  - 16 left
