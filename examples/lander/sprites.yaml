format: 1
sprites:
  beacon:
    hold: 16
    frames:
      - [[[-4, -6], [0, -3], [4, -6]]]
      - [[[-4, -9], [0, -6], [4, -9]]]
