# Route: ["lair", "lips", "palate", "gullet", "belly", "ribs", "skull"]
format: 1
level: 10
preset: classic
inputs:
  - 23 left
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 29 left
  - 5 left up
  - 5 idle
  - 18 up
  - 5 idle
  - 5 right up
  - 145 right
  - 48 left
  - 26 right
  - 25 left
  - 11 right
  - 50 idle
  - 5 right
  - 19 idle
  - 25 left
  - 21 left laser
  - 34 left
  - 5 left up
  - 29 left
  - 5 left up
  - 5 left
  - 5 left up
  - 97 left laser
  - 5 left
  - 5 left up
  - 6 right up
  - 6 up
  - 8 left up
  - 12 left
