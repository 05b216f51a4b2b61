# Route: ["lookout", "throats", "crawl", "ladder", "nest"]
format: 1
level: 7
preset: normal
inputs:
  - 83 left
  - 88 right
  - 5 idle
  - 8 laser
  - 86 right
  - 5 right up
  - 16 right
  - 13 right up
  - 29 right
  - 8 right up
  - 22 right
  - 8 dynamite
  - 11 up
  - 8 right up
  - 43 right
  - 5 idle
  - 30 right
  - 8 right up
  - 16 right
  - 16 right up
  - 8 right up laser
  - 13 right up
  - 18 right
  - 5 right up
  - 16 up
  - 8 right up
  - 13 up
  - 24 left up
  - 72 left
