# A spider comes down on him.
format: 1
level: levels/perils.yaml
preset: classic
room: spider
state: {player.x: -60, player.y: 11}
inputs: [80 idle]
