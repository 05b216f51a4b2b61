"""The names of the game's sounds, which `sounds.yaml` gives notes."""

from enum import IntEnum, auto


class Cue(IntEnum):
    """What there is to hear. On one voice, a later cue interrupts an earlier one."""

    SILENCE = 0
    TUNE = auto()
    BASS = auto()
    ENDING = auto()
    ENDING_BASS = auto()
    SPIN_DOWN = auto()
    SPIN_UP = auto()
    ROTOR = auto()
    GATE = auto()
    FUSE = auto()
    LOW_FUEL = auto()
    LASER = auto()
    CUT = auto()
    HIT = auto()
    LANTERN = auto()
    BLAST = auto()
    DEATH = auto()
    RESCUE = auto()
    TALLY = auto()
    START = auto()
    GAME_OVER = auto()
    EXTRA_LIFE = auto()
