format: 1
level: 2
preset: classic
state:
  tick: 100
  controls: 2
  room: 1
  player.x: -56
  player.on_ground: true
  player.footing: 9
  player.ahead: 28
  player.entry_x: -120
  laser.length: 40
  score[4]: 5
  sound.voices[1].next_note: 2
  sound.registers[2]: 164
  sound.registers[3]: 1
  sound.registers[6]: 12
  gone[0]: 1
  bodies[0].x: 73
  bodies[0].y: -42
  bodies[0].travel: 15
  bodies[1].x: -48
  bodies[1].y: 40
  bodies[1].travel: 38
  bodies[1].returning: false
inputs:
  - 10 right
  - 5 laser
  - 10 idle
