# Route: ["lair", "lips", "palate", "gullet", "belly", "ribs", "skull"]
format: 1
level: 10
preset: gentle
inputs:
  - 32 left
  - 8 dynamite
  - 16 right
  - 77 idle
  - 32 left
  - 8 left up
  - 8 left
  - 8 left up
  - 16 up
  - 8 right
  - 8 up
  - 8 right up
  - 232 right
  - 8 left up
  - 56 idle
  - 8 right
  - 40 idle
  - 48 left
  - 40 right
  - 88 left
  - 88 right
  - 32 idle
  - 40 left
  - 8 left laser
  - 40 left
  - 8 left up
  - 24 left
  - 8 left up
  - 48 left
  - 8 left up
  - 8 left
  - 8 left up
  - 8 left up laser
  - 128 left
  - 40 left up
  - 24 left
