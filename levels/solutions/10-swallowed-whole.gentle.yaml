# Route: ["lair", "lips", "palate", "cheek", "windpipe", "ribs", "skull"]
format: 1
level: 10
preset: gentle
inputs:
  - 32 left
  - 8 right dynamite
  - 8 right
  - 85 idle
  - 40 left
  - 8 left up
  - 8 left
  - 16 up
  - 8 left up
  - 16 right up
  - 240 right
  - 208 left
  - 112 left laser
  - 56 left
  - 32 right
  - 8 dynamite
  - 16 left
  - 77 idle
  - 80 right
  - 80 left
  - 80 right
  - 64 left
  - 16 left up
  - 144 left
  - 16 left up
  - 8 idle
  - 8 right up
  - 8 left up
  - 8 idle
  - 8 left up
  - 23 left
