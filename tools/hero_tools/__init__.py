"""What joins the game, the toolchain and the emulator."""

import time

IMPORTED = time.time()
"""A module that was edited after this may differ from what is running."""
