# Channel 0 carries the rotor and the tune, 1 the laser and the bass, and 2 the dynamite.
format: 1
sounds:
  tune:                          # a music-box waltz in D Dorian: eight bars of 36 frames
    channel: 0
    fade: 1
    frames: 12
    volume: 13
    notes: [
      {tone: D5}, {tone: A5}, {tone: F5},
      {tone: B5, frames: 18}, {tone: A5, frames: 6}, {tone: G5},
      {tone: E5}, {tone: C6}, {tone: G5},
      {tone: A5, frames: 36, volume: 15},
      {tone: F5}, {tone: D6}, {tone: A5},
      {tone: B5, frames: 18}, {tone: G5, frames: 6}, {tone: D5},
      {tone: E5}, {tone: G5}, {tone: C#5},
      {tone: D5, frames: 36, volume: 15},
    ]
  bass:
    channel: 1
    frames: 36
    volume: 8
    notes: [{tone: D3}, {tone: G2}, {tone: C3}, {tone: F2}, {tone: D3}, {tone: G2}, {tone: A2}, {tone: D2}]
  rotor:
    channel: 0
    fade: 3
    notes: [{frames: 3, tone: 900, noise: 14, volume: 9}]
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
  hit:
    channel: 1
    fade: 2
    notes: [{frames: 2, tone: G5, noise: 6}, {frames: 6, tone: 420, noise: 12, volume: 13}]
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
  extra_life:
    channel: 2
    fade: 1
    frames: 4
    volume: 13
    notes: [{tone: A6}, {tone: D7}, {tone: A6}, {tone: E7, frames: 12}]
