"""A whole-program optimising C compiler for the 6809.

C text -> `front` -> the intermediate form (`ir`, `trees`) -> `passes` -> `back` -> assembly text

`compiler` runs them. `algebra` builds the trees, `spans` bounds their values, and `flow` reads the
graph of blocks.
"""

from transpile.cc.compiler import Program, compile_c, read_layout
from transpile.cc.front.ctype import Field

__all__ = ["Field", "Program", "compile_c", "read_layout"]
