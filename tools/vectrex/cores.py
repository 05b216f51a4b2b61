"""Chooses between the compiled chips and the same files interpreted."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

COMPILED = find_spec("vectrex._compiled") is not None

if COMPILED and not TYPE_CHECKING:
    from vectrex._compiled import Board, Cpu
else:
    from vectrex.board import Board
    from vectrex.cpu import Cpu

__all__ = ["COMPILED", "Board", "Cpu"]
