# Route: ["lamp", "ferry", "hearth"]
format: 1
level: 3
preset: gentle
inputs:
  - 56 right
  - 8 right up
  - 40 right
  - 8 left
  - 8 right
  - 8 idle
  - 56 left
  - 8 left up
  - 16 left
  - 8 left up
  - 104 left
  - 8 right dynamite
  - 8 right
  - 85 idle
  - 56 left
  - 8 left up
  - 8 left up laser
  - 38 left
