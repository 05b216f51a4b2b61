"""Python and the cartridge, side by side, frame by frame.

compare, pictures   what differs after one frame: state, sound, then picture
run, blame          a whole script, and the frames and lines that led to a difference
fuzz                many random scripts: `episodes` invents them, `coverage` watches the rules,
                    and `shrinking` cuts a failure down
report              a run as one HTML page
"""

from hero_tools.lockstep.compare import Difference, compare
from hero_tools.lockstep.run import Outcome, Terms, lockstep

__all__ = ["Difference", "Outcome", "Terms", "compare", "lockstep"]
