# Route: ["lair", "lips", "palate", "gullet", "belly", "ribs", "skull"]
format: 1
level: 10
preset: gentle
inputs:
  - 44 left
  - 11 right dynamite
  - 11 right
  - 89 idle
  - 22 left up
  - 22 left
  - 26 left up
  - 11 up laser
  - 26 right up
  - 132 right
  - 10 right up
  - 121 right
  - 5 up
  - 66 right
  - 121 left
  - 55 right
  - 22 idle
  - 33 left
  - 11 idle
  - 44 right
  - 77 left
  - 11 left laser
  - 11 left
  - 11 left up
  - 33 left
  - 11 left up
  - 88 left
  - 16 left up
  - 11 left
  - 22 left up
  - 33 left
  - 11 idle
  - 11 left
  - 5 left up
  - 44 left
  - 11 left up
  - 22 left
  - 64 left up
  - 33 left
  - 8 idle
