# Route: ["stairhead", "steps", "lake", "boulder", "decks", "quay", "river", "far-bank"]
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
  - 88 left
  - 16 left up
  - 16 left
  - 8 left up
  - 32 left
  - 8 left up
  - 16 left
  - 8 left up
  - 40 left
  - 48 left up
  - 56 left
  - 48 idle
  - 80 right
  - 16 left
  - 8 left laser
  - 64 left
  - 88 right
  - 16 idle
  - 64 left
  - 8 left laser
  - 8 left
  - 16 idle
  - 152 right
  - 387 idle
  - 5 right up
  - 38 right
  - 167 idle
  - 8 right up
  - 80 right
  - 16 right up
  - 24 left up
  - 11 left
