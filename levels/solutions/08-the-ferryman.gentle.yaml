# Route: ["stairhead", "steps", "lake", "boulder", "decks", "quay", "river", "shore"]
format: 1
level: 8
preset: gentle
inputs:
  - 16 right
  - 32 right laser
  - 68 laser
  - 8 right
  - 24 right up
  - 8 up laser
  - 16 left up
  - 200 left
  - 8 left up
  - 104 left
  - 143 idle
  - 38 left
  - 145 idle
  - 64 left
  - 8 left up
  - 8 left
  - 40 left up
  - 56 left
  - 16 right
  - 16 left
  - 88 right
  - 16 left
  - 8 left laser
  - 72 left
  - 88 right
  - 72 left
  - 8 left laser
  - 16 left
  - 176 right
  - 8 right up
  - 40 right
  - 8 right up
  - 16 right
  - 8 right up
  - 112 right
  - 16 right up
  - 8 right
  - 16 right up
  - 16 right
  - 8 right up
  - 8 right
  - 5 idle
