"""The names of the game's sounds, which `sounds.yaml` gives notes."""

from enum import IntEnum


class Cue(IntEnum):
    """What there is to hear. On one voice, a later cue interrupts an earlier one."""

    SILENCE = 0
    TUNE = 1
    BASS = 2
    ROTOR = 3
    FUSE = 4
    LOW_FUEL = 5
    LASER = 6
    HIT = 7
    BLAST = 8
    DEATH = 9
    RESCUE = 10
    EXTRA_LIFE = 11
