"""Chooses between the compiled chips and the same files interpreted."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

COMPILED = find_spec("vectrex._compiled") is not None

if COMPILED and not TYPE_CHECKING:
    from vectrex._compiled import Cpu
else:
    from vectrex.cpu import Cpu

__all__ = ["COMPILED", "Cpu"]
