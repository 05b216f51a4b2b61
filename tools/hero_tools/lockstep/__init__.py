"""Python and the cartridge, side by side, frame by frame.

compare, pictures  what differs after one frame: state, sound, then picture
run                a whole script, and the frames that led up to a difference
blame              the lines of Python and C that wrote the field
"""

from hero_tools.lockstep.compare import Difference, compare
from hero_tools.lockstep.run import Outcome, lockstep

__all__ = ["Difference", "Outcome", "compare", "lockstep"]
