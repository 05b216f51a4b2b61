"""What the assembler hands the linker: sections of bytes, with holes where addresses go.

A hole keeps its expression and its line, so the linker can fill it or blame the right line. A
module holds no address, so it can be cached and linked again beside other content.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from transpile.asm.expressions import Expression, LineError
from transpile.errors import SourceError

ROM_SECTIONS = ("start", "code", "rodata")
BANK_SECTIONS = ("lower", "upper")
"""What only one half of a 64 KB cartridge holds, in the order of the halves."""
RAM_SECTIONS = ("direct", "rwdata", "bss")
BLANK_SECTIONS = ("direct", "bss")

# How a value is stored. `near` and `far` are distances from the end of the hole.
Hole: TypeAlias = Literal["byte", "word", "offset", "direct", "near", "far"]
WIDTH: dict[Hole, int] = {"byte": 1, "word": 2, "offset": 1, "direct": 1, "near": 1, "far": 2}
_LIMITS: dict[Hole, tuple[int, int, str]] = {
    "byte": (-128, 0xFF, "{} does not fit in a byte"),
    "word": (-0xFFFF, 0xFFFF, "{} does not fit in 16 bits"),
    "offset": (-128, 127, "{} does not fit in a signed byte"),
    "direct": (0, 0xFFFF, "{} is not an address"),
    "near": (-128, 127, "the target is {} bytes away, too far for the short form"),
    "far": (-0xFFFF, 0xFFFF, "the target is {} bytes away"),
}


def fill(hole: Hole, value: int) -> bytes:
    """The bytes that hold `value`."""
    least, most, complaint = _LIMITS[hole]
    if not least <= value <= most:
        raise LineError(complaint.format(value))
    return (value & 0xFFFF).to_bytes(2)[-WIDTH[hole] :]


@dataclass(frozen=True, slots=True)
class Section:
    """One module's share of a section. Offsets count from the start of that share."""

    data: bytes
    labels: dict[str, int]
    fixups: list[tuple[int, Hole, Expression, int]]  # offset, hole, value, line
    lines: list[tuple[int, int, int]]  # offset, size, line


@dataclass(frozen=True, slots=True)
class Module:
    """An assembled file, not yet given its addresses."""

    name: str
    text: str
    sections: dict[str, Section]
    equates: dict[str, tuple[Expression, int]]  # value, line
    imports: frozenset[str]
    exports: frozenset[str]

    def error(self, cause: str, line: int) -> SourceError:
        """An error that quotes the line."""
        return SourceError(cause, self.name, line, self.text.split("\n")[line - 1])
