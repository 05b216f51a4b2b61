"""What any game's rules use. All of it means the same in Python and on the cartridge.

The kit imports only the standard library. Its functions are translated to C together with the
game that calls them, so what a game leaves unused costs it nothing.

    widths     integer types, and the marks that a declaration may carry
    controls   the controller
    pen        shapes, sprites, and what draws them
    sound      sounds, and the chip that plays them
"""

from hero_py.kit.controls import Control
from hero_py.kit.pen import SCREEN, Pen, Shape, Sprite
from hero_py.kit.sound import Chip, Sound
from hero_py.kit.widths import ONE, AtMost, Fractional, Length, Memo, Paged, i8, i16, u8, u16

__all__ = [
    "ONE",
    "SCREEN",
    "AtMost",
    "Chip",
    "Control",
    "Fractional",
    "Length",
    "Memo",
    "Paged",
    "Pen",
    "Shape",
    "Sound",
    "Sprite",
    "i8",
    "i16",
    "u8",
    "u16",
]
