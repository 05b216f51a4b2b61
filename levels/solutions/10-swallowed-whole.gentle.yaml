# Route: ["lair", "lips", "palate", "cheek", "windpipe", "ribs", "skull"]
format: 1
level: 10
preset: gentle
inputs:
  - 32 left
  - 8 dynamite
  - 16 right
  - 77 idle
  - 40 left
  - 8 left up
  - 8 left
  - 16 up
  - 8 left up
  - 16 right up
  - 240 right
  - 208 left
  - 32 left laser
  - 75 laser
  - 64 left
  - 40 right
  - 8 left dynamite
  - 8 left
  - 85 idle
  - 72 right
  - 96 left
  - 88 right
  - 64 left
  - 16 left up
  - 128 left
  - 40 left up
  - 24 left
