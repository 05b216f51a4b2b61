# Route: ["pithead", "burrow"]
format: 1
level: 1
preset: classic
inputs:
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
