# Route: ["lair", "lips", "palate", "gullet", "belly", "ribs", "skull"]
format: 1
level: 10
preset: normal
inputs:
  - 32 left
  - 8 dynamite
  - 8 idle
  - 8 left
  - 5 left up
  - 52 idle
  - 8 left
  - 32 left up
  - 8 up laser
  - 18 right up
  - 40 right
  - 8 right up
  - 184 right
  - 72 left
  - 16 idle
  - 32 right
  - 24 idle
  - 24 left
  - 16 right
  - 8 idle
  - 16 right
  - 5 left up
  - 16 right
  - 5 left up
  - 56 idle
  - 40 left
  - 8 left laser
  - 56 left
  - 8 left up
  - 16 left
  - 13 left up
  - 40 left
  - 23 left up
  - 8 up laser
  - 128 left
  - 38 left up
  - 5 right up
  - 15 left up
  - 24 left
  - 8 idle
