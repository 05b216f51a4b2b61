"""Python and the cartridge, side by side, frame by frame.

Both machines get the same controls, and after each frame their states, sound chips and pictures are
compared. That is all the work while they agree. At the first difference the frame is run again on
each side, slowly and watched, to find the lines that made it.

    compare, pictures   what differs after one frame: state, sound, then picture
    run                 a whole script, and the frames that led to a difference
    blame, promises     the lines that wrote a field, and any value that left its range
    fuzz                many random scripts: `random_play` invents them, `coverage` watches the
                        rules, and `shrinking` cuts a failure down
    report              a run as one HTML page
"""

from hero_tools.lockstep.compare import Difference, compare
from hero_tools.lockstep.run import LockstepOptions, Outcome, lockstep

__all__ = ["Difference", "LockstepOptions", "Outcome", "compare", "lockstep"]
