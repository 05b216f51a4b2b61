# Route: ["lamp", "ferry", "hearth"]
format: 1
level: 3
preset: classic
inputs:
  - 35 right
  - 5 right up
  - 20 right
  - 5 left
  - 10 right
  - 45 left
  - 5 left up
  - 10 left
  - 5 left up
  - 45 left
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 81 left
