format: 1
sounds:
  engine: {channel: 0, volume: 8, notes: [{noise: 28, frames: 2}]}
  shot: {channel: 1, volume: 12, notes: [{tone: C7}, {tone: G6}, {tone: D6}, {tone: A5}, {tone: E5, volume: 8}]}
  split: {channel: 2, fade: 1, notes: [{noise: 14, frames: 14}]}
  wreck: {channel: 2, frames: 12, notes: [{noise: 31, tone: C2}, {noise: 31, volume: 11}, {noise: 31, volume: 6}]}
