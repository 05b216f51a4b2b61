# Route: ["lookout", "throats", "crawl", "ladder", "nest"]
format: 1
level: 7
preset: gentle
inputs:
  - 101 left
  - 112 right
  - 5 idle
  - 12 right laser
  - 82 right
  - 16 right up
  - 28 right
  - 5 idle
  - 11 dynamite
  - 43 idle
  - 21 right
  - 5 up
  - 21 right
  - 14 right up
  - 11 idle
  - 11 right up
  - 119 right
  - 33 right up
  - 11 right up laser
  - 17 right up
  - 10 right
  - 39 right up
  - 38 left up
  - 28 left
  - 5 up
  - 30 left
  - 11 left up
