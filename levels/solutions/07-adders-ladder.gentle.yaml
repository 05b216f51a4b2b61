# Route: ["lookout", "throats", "crawl", "ladder", "nest"]
format: 1
level: 7
preset: gentle
inputs:
  - 80 left
  - 96 right
  - 8 right up
  - 16 left
  - 8 right laser
  - 80 right
  - 8 right laser
  - 8 right
  - 16 right up
  - 16 right
  - 8 idle
  - 8 right up laser
  - 8 right up
  - 32 right
  - 8 up
  - 112 right
  - 16 right up
  - 8 right up laser
  - 8 right up
  - 16 right
  - 16 right up
  - 8 left
  - 8 up
  - 8 idle
  - 16 up
  - 8 left
  - 16 left up
  - 72 left
