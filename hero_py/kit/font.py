"""The default font: capitals, digits and punctuation, on a cell 6 units wide and 8 high."""

from typing import Annotated

from hero_py.kit.pen import Shape
from hero_py.kit.widths import Length

FIRST_LETTER = ord(" ")
LETTERS = ord("Z") - FIRST_LETTER + 1
LETTER_WIDTH = 9

Font = Annotated[tuple[Shape, ...], Length(LETTERS)]
"""A shape for each character from the space to `Z`, each with an advance of `LETTER_WIDTH`."""

# Each pair of digits is a point's x and y, and a comma lifts the pen.
_DRAWINGS = {
    "!": "38 33, 31 30",
    '"': "28 25, 45 48",
    "#": "20 28, 48 40, 63 03, 05 65",
    "$": "01 51 63 05 17 67, 38 30",
    "%": "00 68, 18 16, 52 50",
    "&": "60 16 38 46 02 20 63",
    "'": "38 35",
    "(": "48 26 22 40",
    ")": "28 46 42 20",
    "*": "11 37 51 05 65 11",
    "+": "04 64, 37 31",
    ",": "32 20",
    "-": "14 54",
    ".": "30 31",
    "/": "00 68",
    "0": "00 08 68 60 00 68",
    "1": "16 38 30",
    "2": "08 68 64 04 00 60",
    "3": "08 68 60 00, 24 64",
    "4": "08 04 64, 68 60",
    "5": "00 40 62 44 04 08 68",
    "6": "68 08 00 60 64 04",
    "7": "08 68 20",
    "8": "04 08 68 60 00 04 64",
    "9": "00 60 68 08 04 64",
    ":": "36 35, 32 31",
    ";": "36 35, 32 20",
    "<": "57 14 51",
    "=": "15 55, 53 13",
    ">": "17 54 11",
    "?": "07 38 66 33, 31 30",
    "@": "60 00 08 68 63 33 35 65",
    "A": "00 05 38 65 60, 63 03",
    "B": "00 08 48 66 34 62 40 00",
    "C": "68 08 00 60",
    "D": "00 08 38 65 63 30 00",
    "E": "68 08 00 60, 44 04",
    "F": "00 08 68, 44 04",
    "G": "68 08 00 60 64 34",
    "H": "00 08, 04 64, 68 60",
    "I": "18 58, 38 30, 10 50",
    "J": "03 20 60 68",
    "K": "00 08, 68 04 60",
    "L": "08 00 60",
    "M": "00 08 34 68 60",
    "N": "00 08 60 68",
    "O": "00 08 68 60 00",
    "P": "00 08 68 64 04",
    "Q": "00 08 68 63 30 00, 33 60",
    "R": "00 08 68 64 14 60",
    "S": "00 60 64 04 08 68",
    "T": "08 68, 38 30",
    "U": "08 00 60 68",
    "V": "08 30 68",
    "W": "08 00 34 60 68",
    "X": "00 68, 08 60",
    "Y": "08 34 68, 34 30",
    "Z": "08 68 00 60",
}


def _letter(drawing: str) -> Shape:
    polylines = (points.split() for points in drawing.split(",") if points)
    return Shape(
        tuple(tuple((int(x), int(y)) for x, y in map(tuple, line)) for line in polylines),
        LETTER_WIDTH,
    )


FONT: Font = tuple(_letter(_DRAWINGS.get(chr(FIRST_LETTER + n), "")) for n in range(LETTERS))
