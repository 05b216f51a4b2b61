"""H.E.R.O. for the Vectrex, in Python. Importing it loads neither pygame nor numpy.

rules             the game's logic
content           a project's files, checked
game              the two together, a frame at a time
picture, record   a frame's strokes, and its state as a row of integers
screen            the window, the controller and the loudspeaker
"""

from hero_py.game import Game, Machine
from hero_py.rules.state import Control, Mode

__all__ = ["Control", "Game", "Machine", "Mode"]
