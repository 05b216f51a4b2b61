format: 1
title: H.E.R.O.
demo: 2
levels:
  - 01-first-light.yaml
  - 02-the-belfry.yaml
