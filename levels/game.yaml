format: 1
title: H.E.R.O.
demo: 2
levels:
  - 01-first-flutter.yaml
  - 02-side-pocket.yaml
  - 03-warm-feet.yaml
