# Route: ["spring", "jetty", "narrows", "weir", "portage", "ford", "rapids", "delta"]
format: 1
level: 11
preset: classic
inputs:
  - 25 left
  - 5 left laser
  - 35 left
  - 60 right
  - 5 right up
  - 50 right
  - 5 right up
  - 10 right
  - 5 right up laser
  - 15 right
  - 10 right up
  - 55 right
  - 5 right up
  - 65 right
  - 15 left laser
  - 88 laser
  - 100 left
  - 5 left up
  - 10 left laser
  - 5 up laser
  - 5 left
  - 85 left laser
  - 20 left
  - 10 left up
  - 35 left
  - 92 idle
  - 30 left
  - 82 idle
  - 35 left
  - 100 left laser
  - 20 left
  - 5 left up laser
  - 20 left
  - 5 left up
  - 10 left
  - 5 up
  - 5 left up
  - 13 left
