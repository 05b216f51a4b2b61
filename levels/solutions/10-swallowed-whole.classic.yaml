# Route: ["lair", "lips", "palate", "cheek", "windpipe", "ribs", "skull"]
format: 1
level: 10
preset: classic
inputs:
  - 23 left
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 22 left
  - 20 left up
  - 17 right up
  - 146 right
  - 128 left
  - 138 left laser
  - 14 idle
  - 8 right
  - 5 left dynamite
  - 5 left
  - 51 idle
  - 49 right
  - 47 left
  - 47 right
  - 40 left
  - 10 left up
  - 82 left
  - 14 left up
  - 13 up
  - 6 left up
  - 14 left
