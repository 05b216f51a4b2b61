format: 1
inputs: [3 idle, 2 down, 2 idle, 2 right, 2 idle, 2 laser, 20 idle]
