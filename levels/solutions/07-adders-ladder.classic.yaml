# Route: ["lookout", "snout", "landing", "mesa", "foot", "ladder", "nest"]
format: 1
level: 7
preset: classic
inputs:
  - 50 left
  - 55 right
  - 25 idle
  - 5 right
  - 5 idle
  - 50 left
  - 40 right
  - 5 idle
  - 5 dynamite
  - 10 right
  - 46 idle
  - 40 right
  - 10 right up
  - 5 right up laser
  - 10 right up
  - 5 right up laser
  - 25 right
  - 5 right laser
  - 55 right
  - 5 right up laser
  - 25 right
  - 5 right up
  - 5 right
  - 5 right up
  - 5 right
  - 5 right up
  - 5 left up laser
  - 10 left up
  - 25 left
  - 10 left up
  - 15 right up
  - 10 right
  - 5 right up
  - 5 right
  - 5 left up laser
  - 15 left up
  - 5 right laser
  - 5 right up
  - 10 right
  - 10 right up
  - 25 left up
  - 10 left
  - 100 laser
  - 40 left
