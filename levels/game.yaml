format: 1
title: H.E.R.O.
demo: 3
levels:
  - 01-first-light.yaml
  - 02-the-belfry.yaml
  - 03-harp-strings.yaml
  - 04-seven-walls.yaml
  - 05-lights-out.yaml
  - 06-moths-to-a-flame.yaml
  - 07-adders-ladder.yaml
  - 08-the-ferryman.yaml
  - 09-hammer-and-anvil.yaml
  - 10-swallowed-whole.yaml
