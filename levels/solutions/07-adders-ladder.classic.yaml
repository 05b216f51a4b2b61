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
  - 15 right up
  - 10 right
  - 10 right up
  - 20 right
  - 5 up
  - 5 right up
  - 60 right
  - 10 right up
  - 5 up laser
  - 15 right up
  - 5 right
  - 20 right up
  - 20 left up
  - 45 left
