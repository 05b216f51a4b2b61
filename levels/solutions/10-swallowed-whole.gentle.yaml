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
  - 24 left up
  - 24 right up
  - 168 right
  - 8 right up
  - 56 right
  - 8 idle
  - 160 left
  - 8 left up
  - 8 left
  - 32 left up
  - 8 up laser
  - 56 left
  - 8 right up
  - 16 left
  - 8 right laser
  - 24 idle
  - 8 left
  - 80 right
  - 8 right laser
  - 8 right
  - 128 left
  - 24 idle
  - 96 left
  - 40 left up
  - 24 left
