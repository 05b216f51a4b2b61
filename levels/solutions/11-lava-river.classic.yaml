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
  - 55 right
  - 5 right up
  - 5 right
  - 5 right laser
  - 15 right
  - 45 idle
  - 55 right
  - 5 right up
  - 45 right
  - 30 left
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 40 left
  - 5 left laser
  - 65 left
  - 5 left up
  - 20 left
  - 100 laser
  - 20 left
  - 5 left up
  - 65 left
  - 5 left up
  - 10 left
  - 5 left up
  - 10 left
  - 5 left up
  - 40 left
  - 15 left laser
  - 85 laser
  - 50 left
  - 10 left up
  - 16 left
