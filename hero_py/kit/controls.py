"""The Vectrex's controller, as a game reads it once in each frame."""

from enum import IntFlag


class Control(IntFlag):
    """What is held: a direction of the stick on each axis at most, and any of the buttons."""

    LEFT = 0x01
    RIGHT = 0x02
    UP = 0x04
    DOWN = 0x08
    BUTTON_1 = 0x10
    BUTTON_2 = 0x20
    BUTTON_3 = 0x40
    BUTTON_4 = 0x80
