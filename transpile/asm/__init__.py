"""A 6809 assembler and linker, in lwasm's syntax.

assembler, expressions, instructions   source text to a `module`
linker                                 modules to an image

>>> link([assemble(" ldd #$1234\\n rts", "tiny.asm")], CARTRIDGE).rom.hex()
'cc123439'
"""

from transpile.asm.assembler import assemble
from transpile.asm.linker import CARTRIDGE, FLAT, Image, Memory, TooBigError, link
from transpile.asm.module import Module

__all__ = ["CARTRIDGE", "FLAT", "Image", "Memory", "Module", "TooBigError", "assemble", "link"]
