"""A whole-program optimising C compiler for the 6809.

C text -> `front` -> the intermediate form (`ir`, `trees`) -> `passes` -> `back` -> assembly text
"""

from transpile.cc.compiler import Program, compile_c, read_layout
from transpile.cc.front.ctype import Field

__all__ = ["Field", "Program", "compile_c", "read_layout"]
