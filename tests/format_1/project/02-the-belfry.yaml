# Bats roost in a cave shaped like a bell. One hangs in the line of fire; the next swings
# under the clapper, and he walks beneath it and takes off when it has passed.
format: 1
name: The belfry
start: {room: vestry, x: -16, y: -65}
rooms:
  vestry:
    outline: dais
    mirror: true
    enemies:
      - {kind: bat, x: 64, y: -62}
      - {kind: bat, x: -20, y: 28, vx: -1}
    exits: {right: bell}
  bell:
    outline: bell
    enemies:
      - {kind: bat, x: 40, y: -42, vx: 1}
      - {kind: bat, x: -34, y: 40, vx: -1}
    exits: {left: vestry, right: crypt}
  crypt:
    outline: undercroft
    enemies:
      - {kind: bat, x: 60, y: -20, vx: 1}
      - {kind: bat, x: -16, y: -66}
    miner: {x: -88, y: -74}
    exits: {left: bell}
