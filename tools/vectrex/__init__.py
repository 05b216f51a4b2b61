"""A Vectrex emulator that keeps the hardware's time. It knows no game and no window."""

from importlib import import_module
from typing import TYPE_CHECKING

from vectrex.consoles import CONSOLES, Console
from vectrex.errors import EmulationError, StrictError

# The chips are loaded when first named, since a build needs only the consoles' delays.
_HOMES = {
    "COMPILED": "cores",
    "Bare": "bare",
    "BeamStats": "machine",
    "Hit": "debugger",
    "Instruction": "disassembler",
    "Vectrex": "machine",
    "disassemble": "disassembler",
}

if TYPE_CHECKING:
    from vectrex.bare import Bare
    from vectrex.cores import COMPILED
    from vectrex.debugger import Hit
    from vectrex.disassembler import Instruction, disassemble
    from vectrex.machine import BeamStats, Vectrex
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'vectrex' has no attribute {name!r}")
        return getattr(import_module(f"vectrex.{_HOMES[name]}"), name)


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
