"""Tuning a game by hand, while playing it.

The tuner is the window of `hero play` with a panel beside it. A slider changes a setting, which
the session takes as one more input, so a tuned run can be rewound and recorded like any other.

    tuner     the window
    panel     its sliders, figures and curves
    presets   saving the sliders' values in tuning.yaml
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
