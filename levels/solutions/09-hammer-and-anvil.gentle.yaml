# Route: ["hearth", "scuttle", "crater", "flue", "bellows", "trough", "anvil", "ash-pit"]
format: 1
level: 9
preset: gentle
inputs:
  - 40 right
  - 8 right dynamite
  - 8 right
  - 85 idle
  - 48 right
  - 32 idle
  - 40 left
  - 8 left laser
  - 128 left
  - 32 left up
  - 8 left up laser
  - 16 left
  - 16 left up
  - 32 left
  - 32 left laser
  - 68 laser
  - 72 left
  - 8 left laser
  - 24 left
  - 8 right laser
  - 72 right
  - 24 idle
  - 8 dynamite
  - 16 right
  - 77 idle
  - 64 left
  - 64 right
  - 40 right up
  - 96 right
  - 8 left dynamite
  - 8 left
  - 85 idle
  - 8 right up
  - 8 right laser
  - 64 right
  - 32 idle
  - 56 left
  - 16 idle
  - 8 left
  - 8 idle
  - 8 right dynamite
  - 8 right
  - 85 idle
  - 72 left
