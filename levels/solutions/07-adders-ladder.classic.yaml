# Route: ["lookout", "throats", "crawl", "ladder", "nest"]
format: 1
level: 7
preset: classic
inputs:
  - 50 left
  - 55 right
  - 5 left
  - 5 right laser
  - 50 right
  - 5 right laser
  - 10 right up
  - 5 right
  - 5 idle
  - 5 right
  - 5 right laser
  - 5 right
  - 5 right up
  - 15 right
  - 5 up
  - 65 right
  - 5 right up
  - 5 right
  - 5 up laser
  - 5 right up
  - 10 right
  - 5 right up
  - 5 right
  - 5 right up
  - 25 left up
  - 44 left
