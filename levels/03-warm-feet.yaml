format: 1
name: Warm feet
start: {room: lamp, x: -84, y: 21}
rooms:
  lamp:
    cave:
      - [[40, -100], [40, -2], [28, 10], [-110, 10], [-110, 58], [-88, 82], [80, 82], [108, 50], [108, 4], [88, -20], [88, -100]]
    fixtures:
      - {kind: lantern, x: -20, y: 74}
      - {kind: gate, x: 64, y: -56, width: 48}
    exits: {down: ferry}
  ferry:
    cave:
      - [[40, 100], [40, 40], [20, 20], [-70, 20], [-90, 0], [-120, 0]]
      - [[88, 100], [88, 30], [110, 4], [110, -56], [30, -56], [24, -76], [-72, -76], [-78, -56], [-120, -56]]
    enemies: [{kind: snake, x: 40, y: 60, reach: 20}]
    fixtures:
      - {kind: lava, x: -24, y: -68, width: 96}
      - {kind: raft, x: -62, y: -59, span: 76}
    exits: {up: lamp, left: hearth}
  hearth:
    cave:
      - [[120, 0], [30, 0], [4, 34], [-70, 34], [-104, 0], [-104, -44], [-92, -56], [120, -56]]
    walls: [{kind: magma, left: 36, right: 50, bottom: -56, top: 0}]
    enemies: [{kind: bat, x: -40, y: -10, vx: -1}]
    miner: {x: -80, y: -50}
    exits: {right: ferry}
