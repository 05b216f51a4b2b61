# Two walls, two sticks: light one, step back, and go through. Nothing else can hurt him.
format: 1
name: First light
start: {room: pithead, x: -76, y: -25}
rooms:
  pithead:
    outline: timbered-adit
    walls: [{left: -4, right: 8, bottom: -36, top: 10}]
    exits: {down: burrow}
  burrow:
    outline: burrow
    walls: [{left: -26, right: -14, bottom: -80, top: -36}]
    miner: {x: -84, y: -74}
    exits: {up: pithead}
