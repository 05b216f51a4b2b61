# Channel 0 carries the rotor and the tunes, 1 the laser and the basses, and 2 dynamite and gates.
format: 1
sounds:
  tune:                          # a jig in D minor, a bar to a line: it lasts until the demo
    channel: 0
    frames: 10
    volume: 12
    notes: [
      {tone: D5, frames: 20}, {tone: A4}, {tone: D5}, {tone: E5}, {tone: F5},
      {tone: A5, frames: 30}, {tone: G5, frames: 20}, {tone: F5},
      {tone: E5, frames: 20}, {tone: C5}, {tone: E5}, {tone: F5}, {tone: G5},
      {tone: E5, frames: 30}, {tone: A4, frames: 30},
      {tone: D5, frames: 20}, {tone: Bb4}, {tone: D5}, {tone: F5}, {tone: Bb5},
      {tone: A5, frames: 30}, {tone: F5, frames: 20}, {tone: A5},
      {tone: G5, frames: 20}, {tone: Bb5}, {tone: A5}, {tone: G5}, {tone: F5},
      {tone: E5, frames: 30}, {tone: C#5, frames: 20}, {tone: A4},
      {tone: F5, frames: 20}, {tone: Bb5}, {tone: D6, frames: 30},
      {tone: G5, frames: 20}, {tone: C6}, {tone: E6, frames: 30},
      {tone: D6}, {tone: C#6}, {tone: A5}, {tone: E5}, {tone: A5}, {tone: C#6},
      {tone: D6, frames: 60}, {frames: 30},
    ]
  bass:
    channel: 1
    fade: 1
    frames: 30
    volume: 14
    notes: [
      {tone: D3}, {tone: A3},
      {tone: D3}, {tone: F3},
      {tone: C3}, {tone: G3},
      {tone: A2}, {tone: E3},
      {tone: Bb2}, {tone: F3},
      {tone: F3}, {tone: C3},
      {tone: G2}, {tone: D3},
      {tone: A2}, {tone: E3},
      {tone: Bb2}, {tone: F3},
      {tone: C3}, {tone: G3},
      {tone: A2}, {tone: A3},
      {tone: D3}, {tone: A2}, {tone: D3},
    ]
  ending:                        # a waltz in D major, which the ending plays twice
    channel: 0
    frames: 20
    volume: 12
    notes: [
      {tone: A4}, {tone: D5}, {tone: F#5},
      {tone: A5, frames: 40}, {tone: F#5},
      {tone: G5}, {tone: B5}, {tone: D6},
      {tone: A5, frames: 60},
      {tone: B5, frames: 30}, {tone: A5, frames: 10}, {tone: G5},
      {tone: F#5, frames: 30}, {tone: E5, frames: 10}, {tone: D5},
      {tone: E5}, {tone: A5}, {tone: C#5},
      {tone: D5, frames: 60}, {},
    ]
  ending_bass:                   # a note to a bar
    channel: 1
    frames: 60
    volume: 10
    notes: [
      {tone: D3}, {tone: F#3}, {tone: G3}, {tone: F#3},
      {tone: E3}, {tone: B2}, {tone: A2}, {tone: D3}, {frames: 20},
    ]
  spin_down:                     # the rotor slows while it still bears him
    channel: 0
    fade: 2
    frames: 4
    notes:
      - {tone: 1000, noise: 16, volume: 9}
      - {tone: 1150, noise: 19, volume: 9}
      - {tone: 1300, noise: 22, volume: 8, frames: 5}
      - {tone: 1500, noise: 26, volume: 7, frames: 6}
  spin_up:                       # its pitch rises to that of the climb
    channel: 0
    fade: 2
    frames: 2
    volume: 9
    notes: [{tone: 1500, noise: 24}, {tone: 1250, noise: 20}, {tone: 1050, noise: 17}]
  rotor:
    channel: 0
    fade: 3
    notes: [{frames: 3, tone: 900, noise: 14, volume: 9}]
  gate:                          # the jaws meet
    channel: 2
    fade: 2
    notes: [{frames: 1, tone: 140, noise: 4, volume: 11}, {frames: 6, tone: 700, noise: 24, volume: 12}]
  fuse:
    channel: 2
    fade: 1
    notes: [{frames: 3, noise: 2, volume: 7}, {frames: 2, noise: 4, volume: 5}]
  low_fuel:
    channel: 0
    fade: 2
    notes: [{frames: 4, tone: E6, volume: 11}, {frames: 6, tone: 1200, noise: 20, volume: 10}]
  laser:
    channel: 1
    frames: 2
    notes:
      - {tone: 50, volume: 12}
      - {tone: 75, volume: 11}
      - {tone: 110, volume: 9}
      - {tone: 160, volume: 7}
  cut:                           # the laser sizzles on a wall
    channel: 1
    frames: 2
    notes: [{tone: 38, noise: 1, volume: 10}, {tone: 45, noise: 5, volume: 8}]
  hit:
    channel: 1
    fade: 2
    notes: [{frames: 2, tone: G5, noise: 6}, {frames: 6, tone: 420, noise: 12, volume: 13}]
  lantern:                       # glass
    channel: 1
    fade: 1
    frames: 3
    volume: 13
    notes: [{tone: B7, noise: 1}, {tone: F7}, {tone: G#7}, {tone: D7, frames: 12}]
  blast:
    channel: 2
    notes:
      - {frames: 3, noise: 10}
      - {frames: 5, noise: 22, volume: 14}
      - {frames: 6, noise: 28, volume: 11}
      - {frames: 7, noise: 31, volume: 8}
      - {frames: 8, noise: 31, volume: 4}
  death:                         # the spring runs down
    channel: 0
    fade: 1
    volume: 14
    notes:
      - {frames: 3, tone: A5}
      - {frames: 4, tone: Eb5}
      - {frames: 5, tone: B4}
      - {frames: 6, tone: F4}
      - {frames: 12, tone: Bb3}
  rescue:
    channel: 0
    fade: 1
    frames: 6
    volume: 14
    notes: [{tone: D5}, {tone: A5}, {tone: F#5}, {tone: B5}, {tone: A5}, {tone: E6}, {tone: D6, frames: 16}]
  tally:                         # a tick, while a line is counted up
    channel: 1
    fade: 3
    notes: [{frames: 3, tone: A6, volume: 11}]
  start:                         # on a level's card
    channel: 0
    frames: 7
    volume: 11
    notes: [{tone: A4}, {tone: D5}, {tone: F5}, {tone: A5, frames: 14}, {tone: G5}, {tone: A5, frames: 21}]
  game_over:                     # the jig, slowed and sinking
    channel: 0
    frames: 16
    volume: 11
    notes: [
      {tone: A4, frames: 32}, {tone: G4}, {tone: F4},
      {tone: E4, frames: 32}, {tone: C#4, frames: 32}, {tone: D4, frames: 48},
    ]
  extra_life:
    channel: 2
    fade: 1
    frames: 4
    volume: 13
    notes: [{tone: A6}, {tone: D7}, {tone: A6}, {tone: E7, frames: 12}]
