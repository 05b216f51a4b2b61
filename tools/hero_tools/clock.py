"""The console's pace."""

CLOCK = 1_500_000
"""The CPU's cycles in a second."""
FRAME_CYCLES = CLOCK // 50
"""Those in a frame at 50 Hz."""
