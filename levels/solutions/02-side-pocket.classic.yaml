# Route: ["ledge", "bend", "pocket"]
format: 1
level: 2
preset: classic
inputs:
  - 15 left
  - 5 left up
  - 5 left laser
  - 30 left
  - 45 right
  - 5 idle
  - 5 right laser
  - 35 right
  - 5 left dynamite
  - 5 left
  - 51 idle
  - 75 right
  - 10 right up
  - 5 right
  - 5 right up
  - 5 right up laser
  - 33 right
