# Route: ["lookout", "throats", "crawl", "ladder", "nest"]
format: 1
level: 7
preset: normal
inputs:
  - 80 left
  - 32 right
  - 5 right up
  - 40 right
  - 8 idle
  - 8 laser
  - 96 right
  - 8 right up laser
  - 13 right up
  - 24 right
  - 8 idle
  - 8 laser
  - 8 right
  - 31 right up
  - 104 right
  - 13 right up
  - 13 up
  - 8 right laser
  - 34 right up
  - 8 right
  - 30 right up
  - 30 left up
  - 69 left
