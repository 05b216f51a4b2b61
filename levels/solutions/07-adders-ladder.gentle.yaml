# Route: ["lookout", "throats", "landing", "mesa", "foot", "ladder", "nest"]
format: 1
level: 7
preset: gentle
inputs:
  - 101 left
  - 117 right
  - 14 laser
  - 104 left
  - 83 right
  - 111 right laser
  - 67 right
  - 27 right up
  - 14 right up laser
  - 16 right up
  - 5 up
  - 60 right
  - 11 right laser
  - 129 right
  - 11 dynamite
  - 16 right
  - 11 laser
  - 29 right
  - 16 right up
  - 13 right
  - 33 right up
  - 11 left up laser
  - 5 up
  - 9 left up
  - 5 up
  - 53 left
  - 29 left up
  - 36 up
  - 19 right
  - 26 right up
  - 11 left up laser
  - 10 up
  - 22 left up
  - 12 right up laser
  - 21 right
  - 25 right up
  - 66 left up
  - 27 left
  - 5 left up
  - 27 left
  - 5 left up
  - 10 left
