# Route: ["lookout", "throats", "landing", "mesa", "foot", "ladder", "nest"]
format: 1
level: 7
preset: classic
inputs:
  - 50 left
  - 35 right
  - 5 right up
  - 10 right
  - 5 left
  - 5 right laser
  - 45 left
  - 60 right
  - 5 dynamite
  - 10 left
  - 46 idle
  - 50 right
  - 10 right up
  - 5 right up laser
  - 5 right
  - 10 right up
  - 25 right
  - 5 right laser
  - 55 right
  - 5 right up laser
  - 30 right
  - 5 right up
  - 5 right
  - 10 right up
  - 5 left laser
  - 10 left up
  - 30 left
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
  - 46 left
