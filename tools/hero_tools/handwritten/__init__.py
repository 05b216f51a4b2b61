"""A cartridge that someone wrote by hand in C, made comparable with a game's Python.

Such a cartridge shares no layout with the rules. A map of fields says which of its variables stand
for which fields of the state. `loading` finds each variable's type in the C and its address in
lwlink's map. `machine` plays the cartridge up to its first frame of play, sets those variables from
Python's state, and reads them back after each frame. Nothing else about the two is compared.
"""

from hero_tools.handwritten.loading import load_handwritten
from hero_tools.handwritten.machine import HandWritten, HandWrittenGame

__all__ = ["HandWritten", "HandWrittenGame", "load_handwritten"]
