# Route: ["lair", "lips", "palate", "cheek", "windpipe", "ribs", "skull"]
format: 1
level: 10
preset: classic
inputs:
  - 20 left
  - 5 right dynamite
  - 5 right
  - 51 idle
  - 25 left
  - 15 left up
  - 5 right up
  - 5 left up laser
  - 5 right up
  - 95 right
  - 5 right up
  - 35 right
  - 5 idle
  - 5 right
  - 100 left
  - 20 left up
  - 5 left
  - 5 left up
  - 5 left laser
  - 25 left
  - 5 left up
  - 15 idle
  - 10 right laser
  - 10 left
  - 50 right
  - 5 right laser
  - 5 right
  - 75 left
  - 15 idle
  - 55 left
  - 25 left up
  - 12 left
