"""A Vectrex emulator that keeps the hardware's time. It knows no game and no window."""

from vectrex.bare import Bare
from vectrex.consoles import CONSOLES, Console
from vectrex.cores import COMPILED
from vectrex.debugger import Hit
from vectrex.disassembler import Instruction, disassemble
from vectrex.errors import EmulationError, StrictError
from vectrex.machine import BeamStats, Vectrex

__all__ = [
    "COMPILED",
    "CONSOLES",
    "Bare",
    "BeamStats",
    "Console",
    "EmulationError",
    "Hit",
    "Instruction",
    "StrictError",
    "Vectrex",
    "disassemble",
]
