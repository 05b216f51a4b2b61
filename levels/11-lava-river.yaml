# Ride the river, east and then west, shooting from the deck. Flying is quicker, but the roof has
# fangs, and at the weir it is hot: the first magma that is there to be avoided, not blasted.
format: 1
name: Lava river
start: {room: spring, x: 76, y: -9}
rooms:
  spring:
    outline: domed-hollow
    enemies: [{kind: bat, x: -10, y: -30}]
    exits: {down: jetty}
  jetty:
    outline: jetty
    enemies: [{kind: spider, x: 12, y: 62, drop: 118}]
    fixtures:
      - {kind: lava, x: 16, y: -82, width: 112}
      - {kind: raft, x: -30, y: -73, span: 92}
    exits: {right: narrows, up: spring}
  narrows:
    outline: fanged-river
    enemies: [{kind: bat, x: 16, y: -58}]
    fixtures:
      - {kind: lava, x: 0, y: -82, width: 128}
      - {kind: raft, x: -54, y: -73, span: 108}
    exits: {left: jetty, right: weir}
  weir:
    outline: weir
    walls: [{kind: magma, left: -28, right: 6, bottom: -32, top: -22}]
    fixtures:
      - {kind: lava, x: -32, y: -82, width: 80}
      - {kind: raft, x: -62, y: -73, span: 60}
    exits: {left: narrows, down: portage}
  portage:
    outline: undercut-shelf
    walls: [{left: 30, right: 42, bottom: 14, top: 56}]
    enemies: [{kind: snake, x: -48, y: 2, reach: 24}]
    exits: {left: ford, up: weir}
  ford:
    outline: twin-pools
    walls: [{left: -6, right: 6, bottom: -70, top: -30}]
    fixtures:
      - {kind: lava, x: -52, y: -82, width: 48}
      - {kind: lava, x: 52, y: -82, width: 48}
    exits: {left: rapids, right: portage}
  rapids:
    outline: fanged-river
    mirror: true
    enemies: [{kind: spider, x: -50, y: 6, drop: 60}]
    fixtures:
      - {kind: lava, x: 0, y: -82, width: 128}
      - {kind: raft, x: -54, y: -73, span: 108}
    exits: {left: delta, right: ford}
  delta:
    outline: ledged-den
    walls: [{left: 76, right: 88, bottom: -70, top: -26}]
    enemies:
      - {kind: moth, x: -20, y: -6, vx: 2}
      - {kind: bat, x: 20, y: -44, vx: 1}
    miner: {x: -84, y: -24}
    exits: {right: rapids}
