"""H.E.R.O. for the Vectrex, in Python. Importing it loads neither pygame nor numpy."""

from hero_py.game import Game, Machine
from hero_py.rules.state import Control, Mode

__all__ = ["Control", "Game", "Machine", "Mode"]
