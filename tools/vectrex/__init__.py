"""A Vectrex emulator that keeps the hardware's time. It knows no game and no window."""

from vectrex.bare import Bare
from vectrex.consoles import CONSOLES, Console
from vectrex.cores import COMPILED
from vectrex.debugger import Hit
from vectrex.errors import EmulationError, StrictError

__all__ = ["COMPILED", "CONSOLES", "Bare", "Console", "EmulationError", "Hit", "StrictError"]
