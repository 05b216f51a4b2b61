# One cavern, six rooms wide open and thick with moths. Ferry across the floor, or climb to the
# bridge and walk. The only way on is high in the east, and leads down into the crypt.
format: 1
name: The cathedral
start: {room: vestry, x: -84, y: -19}
rooms:
  vestry:
    outline: ledged-den
    walls: [{left: 76, right: 88, bottom: -70, top: -26}]
    exits: {right: west nave}
  west nave:
    outline: hall-nave
    enemies:
      - {kind: moth, x: 60, y: -4, vx: -2}
      - {kind: spider, x: 96, y: 66, drop: 106}
    exits: {left: vestry, right: font, up: west arch}
  font:
    outline: hall-lake
    enemies: [{kind: moth, x: 40, y: -46, vx: -2}]
    fixtures:
      - {kind: lava, x: 0, y: -82, width: 144}
      - {kind: raft, x: -62, y: -73, span: 124}
    exits: {left: west nave, right: east nave}
  east nave:
    outline: hall-apse
    enemies:
      - {kind: moth, x: 40, y: -6, vx: -2}
      - {kind: snake, x: 2, y: -52, reach: 30}
    exits: {left: font, up: east arch}
  west arch:
    outline: hall-arch
    enemies: [{kind: moth, x: 30, y: 6, vx: 1}]
    fixtures: [{kind: lantern, x: 30, y: 82}]
    exits: {left: belfry, right: bridge, down: west nave}
  belfry:
    outline: sunken-loft
    enemies:
      - {kind: bat, x: -60, y: 40, vx: 1}
      - {kind: bat, x: -40, y: 0, vx: -2}
      - {kind: bat, x: -60, y: -50, vx: 1}
    exits: {right: west arch}
  bridge:
    outline: hall-bridge
    enemies:
      - {kind: spider, x: -36, y: 86, drop: 140}
      - {kind: spider, x: 32, y: 85, drop: 139}
    exits: {left: west arch, right: east arch}
  east arch:
    outline: hall-arch
    mirror: true
    enemies:
      - {kind: moth, x: 30, y: 4, vx: -2}
      - {kind: bat, x: 70, y: 44}
    exits: {left: bridge, right: gargoyle, down: east nave}
  gargoyle:
    outline: brow
    mirror: true
    walls:
      - {kind: magma, left: 48, right: 54, bottom: -80, top: -62}
      - {kind: magma, left: 82, right: 88, bottom: -80, top: -62}
    enemies: [{kind: spider, x: 50, y: 76, drop: 116}]
    exits: {left: east arch, down: stair}
  stair:
    outline: hairpin
    fixtures:
      - {kind: gate, x: -64, y: 11, width: 40, phase: 24}
      - {kind: lava, x: 0, y: -74, width: 48}
    exits: {up: gargoyle, down: undercroft}
  undercroft:
    outline: undercut-shelf
    walls: [{kind: magma, left: -86, right: -74, bottom: -70, top: -26}]
    enemies: [{kind: moth, x: 30, y: -44, vx: -2}]
    fixtures: [{kind: lantern, x: 36, y: 48}]
    exits: {left: ossuary, up: stair}
  ossuary:
    outline: weir
    mirror: true
    walls: [{kind: magma, left: -2, right: 22, bottom: -38, top: 42}]
    fixtures: [{kind: lava, x: 32, y: -82, width: 80}]
    exits: {right: undercroft, down: crypt}
  crypt:
    outline: strongroom
    walls: [{kind: magma, left: 4, right: 16, bottom: 14, top: 54}]
    enemies: [{kind: moth, x: -40, y: -54, vx: 2}]
    miner: {x: -70, y: -70}
    exits: {up: ossuary}
