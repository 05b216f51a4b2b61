# From power-on to the ending. `hero solve --save` joins it from the solutions.
format: 1
preset: classic
inputs:
  - 50 idle
  - 5 laser
  - 96 idle
  - 25 right
  - 5 left dynamite
  - 5 left
  - 51 idle
  - 50 right
  - 55 left
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 43 left
  - 300 idle
  - 15 right
  - 5 right laser
  - 95 right
  - 5 right up
  - 5 right
  - 20 right up
  - 105 right
  - 5 idle
  - 5 laser
  - 5 left
  - 5 left laser
  - 45 left
  - 250 idle
