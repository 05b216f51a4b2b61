# Route: ["lookout", "throats", "crawl", "ladder", "nest"]
format: 1
level: 7
preset: gentle
inputs:
  - 80 left
  - 96 right
  - 8 left
  - 8 right laser
  - 88 right
  - 8 right up laser
  - 8 right
  - 8 right up
  - 24 right
  - 8 right up laser
  - 8 right up
  - 40 right
  - 8 up
  - 112 right
  - 8 right up
  - 8 right
  - 8 up laser
  - 8 right
  - 8 right up
  - 16 right
  - 16 right up
  - 8 idle
  - 16 up
  - 8 idle
  - 24 left up
  - 74 left
