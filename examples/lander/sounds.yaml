format: 1
sounds:
  engine: {channel: 0, volume: 9, notes: [{noise: 24, frames: 2}]}
  landing: {channel: 1, frames: 7, fade: 1, notes: [{tone: G4}, {tone: C5}, {tone: E5}, {tone: G5, frames: 15}]}
  crash: {channel: 0, notes: [{noise: 12, frames: 6}, {noise: 20, frames: 10, volume: 13}, {noise: 31, frames: 16, volume: 9}, {noise: 31, frames: 16, volume: 5}]}
