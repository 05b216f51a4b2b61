"""Playing, playtesting and tuning.

session, timeline         a game, and the run that can be rewound
reloading                 a game fitted to changed files
keeping, presets          what is saved: the high score, the last run, a tuning
desk, display, overlays   the window of `hero play`
tuner, panel, flights     that of `hero tune`, with its sliders and its ghost
emulation, tube           any cartridge run by the clock, and the window of `hero emulate`

The first three rows load no pygame.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
