# Route: ["key", "tick", "pipes", "wheel", "escapement", "hourglass", "oil bath", "chimes", "ratchet", "pendulum", "mainspring"]
format: 1
level: 16
preset: classic
inputs:
  - 65 left
  - 130 right
  - 25 right up
  - 90 right
  - 10 right up
  - 15 right
  - 5 idle
  - 5 right
  - 20 left
  - 5 idle
  - 5 left
  - 30 right
  - 15 idle
  - 5 right
  - 45 left
  - 55 right
  - 45 left
  - 5 left laser
  - 10 left up
  - 35 left
  - 5 left up
  - 5 left
  - 15 left up
  - 5 up
  - 5 left up
  - 25 left
  - 5 idle
  - 50 left
  - 10 left up
  - 10 left
  - 10 left up
  - 5 left
  - 5 left laser
  - 10 left up
  - 105 left
  - 5 laser
  - 15 left
  - 55 right
  - 5 right up
  - 10 right
  - 40 idle
  - 10 right
  - 61 left
