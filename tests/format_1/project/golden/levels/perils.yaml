# One hazard to a room. Each script names the room and the place that it starts in.
format: 1
name: Perils
start: {room: bare, x: -60, y: 11}
rooms:
  bare:
    cave: &tunnel [[[-120, 0], [120, 0]], [[-120, 70], [120, 70]]]
    exits: {right: bat}
  bat:
    cave: *tunnel
    enemies: [{kind: bat, x: 40, y: 12, vx: -1}]
    exits: {left: bare, right: spider}
  spider:
    cave: *tunnel
    enemies: [{kind: spider, x: -60, y: 64, drop: 56}]
    exits: {left: bat, right: moth}
  moth:
    cave: *tunnel
    enemies: [{kind: moth, x: 0, y: 18, vx: -1}]
    exits: {left: spider, right: snake}
  snake:
    cave: [[[-120, 0], [-20, 0], [-20, 24], [120, 24]], [[-120, 70], [120, 70]]]
    enemies: [{kind: snake, x: -20, y: 12, reach: -44}]
    exits: {left: moth, right: gate}
  gate:
    cave: [[[-120, 24], [-40, 24], [-40, -40], [0, -40], [0, 24], [120, 24]], [[-120, 70], [120, 70]]]
    fixtures: [{kind: gate, x: -20, y: 10, width: 40}]
    exits: {left: snake, right: magma}
  magma:
    cave: &gallery [[[-120, 24], [120, 24]], [[-120, 70], [120, 70]]]
    walls: [{kind: magma, left: -20, right: 20, bottom: 24, top: 36}]
    exits: {left: gate, right: lava}
  lava:
    cave: [[[-120, 24], [-48, 24], [-48, 4], [48, 4], [48, 24], [120, 24]], [[-120, 70], [120, 70]]]
    fixtures:
      - {kind: lava, x: 0, y: 12, width: 96}
      - {kind: raft, x: -36, y: 21, span: 72}
    exits: {left: magma, right: lantern}
  lantern:
    cave: *gallery
    walls: [{left: 20, right: 32, bottom: 24, top: 70}]
    fixtures: [{kind: lantern, x: -20, y: 42}]
    miner: {x: 80, y: 30}
    exits: {left: lava}
