# Route: ["lair", "lips", "palate", "gullet", "belly", "ribs", "skull"]
format: 1
level: 10
preset: classic
inputs:
  - 20 left
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 20 left
  - 20 left up
  - 10 right up
  - 145 right
  - 5 left up
  - 35 idle
  - 5 right
  - 50 left
  - 25 right
  - 55 left
  - 55 right
  - 35 left
  - 5 left laser
  - 55 left
  - 5 left up
  - 35 left
  - 10 left up
  - 5 right
  - 5 left up laser
  - 85 left
  - 15 left up
  - 10 up
  - 15 left
