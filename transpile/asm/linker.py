"""Modules to an image: give each section its address, then fill the holes.

ROM holds `start`, `code`, `rodata` and the first values of `rwdata`, in that order. A program
with a section `lower` or `upper` has two banks. Each bank holds all of the above at the same
addresses, so code runs on across a switch, and then its own section.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from transpile.asm.expressions import LineError, evaluate
from transpile.asm.module import (
    BANK_SECTIONS,
    RAM_SECTIONS,
    ROM_SECTIONS,
    WIDTH,
    Module,
    Section,
    fill,
)
from transpile.errors import SourceError

SHARED_SECTIONS = (*ROM_SECTIONS, "rwdata")
LOWER_BANK = 0x10000
"""Added to the symbols of the lower bank, as the emulator expects."""


class TooBigError(SourceError):
    """A program does not fit its ROM or its RAM."""


@dataclass(frozen=True, slots=True)
class Memory:
    """Where a program may lie. The first page of RAM is the direct page; the stack ends it."""

    rom: range
    ram: range
    stack: int = 0

    @property
    def direct_page(self) -> int:
        """The value of DP."""
        return self.ram.start >> 8


CARTRIDGE = Memory(rom=range(0x8000), ram=range(0xC800, 0xC800 + 896), stack=64)
FLAT = Memory(rom=range(0x0100, 0x8000), ram=range(0x8000, 0xFF00), stack=1024)


@dataclass(frozen=True, slots=True)
class Image:
    """A linked program."""

    memory: Memory
    rom: bytes  # unpadded, from memory.rom.start; two banks are padded, the lower first
    symbols: dict[str, int]  # labels and exports; an export hides a private label of its name
    lines: list[tuple[int, int, str, int]]  # address, size, module, line, for all but the banks
    sizes: dict[str, dict[str, int]]  # by module, then by section
    ram_bytes: int  # variables and stack

    @property
    def stack_floor(self) -> int:
        """The lowest address of the stack's reserve."""
        return self.memory.ram.stop - self.memory.stack

    def flat(self) -> bytes:
        """All 64 KB, as start-up code would leave them: ROM in place and statics set."""
        space = bytearray(0x10000)
        space[self.memory.rom.start : self.memory.rom.start + len(self.rom)] = self.rom
        start, size = self.symbols["s_rwdata"], self.symbols["l_rwdata"]
        space[start : start + size] = self.rom[len(self.rom) - size :]
        return bytes(space)


class _Scope(dict[str, int]):
    """The symbols that one module sees: its labels, and equates and imports as they are needed."""

    def __init__(self, module: Module, owners: dict[str, "_Scope"]) -> None:
        self.module, self.owners = module, owners
        self.bases: dict[str, int] = {}

    def __missing__(self, name: str) -> int:
        if name in self.module.equates:
            tree, line = self.module.equates[name]
            try:
                value = evaluate(tree, self.__getitem__)
            except LineError as error:
                raise self.module.error(str(error), line) from None
            except RecursionError:
                raise self.module.error("equates form a circle", line) from None
        elif name in self.owners:
            value = self.owners[name][name]
        else:
            raise LineError(f"'{name.partition('*')[0]}' is not defined here, nor exported")
        self[name] = value
        return value


def link(modules: Sequence[Module], memory: Memory) -> Image:
    """Join `modules`, in their order within each section.

    As with lwlink, `s_code` and `l_code` give the start and length of a section, and so on.
    """
    owners: dict[str, _Scope] = {}
    scopes = [_Scope(module, owners) for module in modules]
    bounds = _Scope(Module("the linker", "", {}, {}, frozenset(), frozenset()), owners)
    bounds |= _place(scopes, ROM_SECTIONS, memory.rom.start)
    bounds |= _place(scopes, RAM_SECTIONS, memory.ram.start)
    shared_end = memory.rom.start + bytes_in(modules, SHARED_SECTIONS)
    banks = BANK_SECTIONS if bytes_in(modules, BANK_SECTIONS) else ()
    for bank in BANK_SECTIONS:
        _place(scopes, [bank], shared_end)
        _check_size("ROM", modules, (*SHARED_SECTIONS, bank), memory.rom)
    _check_size("RAM", modules, RAM_SECTIONS, memory.ram, memory.stack)
    symbols = {name: at for scope in scopes for name, at in scope.items() if "*" not in name}
    owners |= dict.fromkeys(bounds, bounds)
    for scope in scopes:
        for name in sorted(scope.module.exports):
            if owners.setdefault(name, scope) is not scope:
                cause = f"'{name}' is also exported by {owners[name].module.name}"
                raise SourceError(cause, scope.module.name)
    symbols |= {name: scope[name] for name, scope in owners.items()}

    rom = bytearray()
    lines: list[tuple[int, int, str, int]] = []
    for name in SHARED_SECTIONS:
        for scope in scopes:
            if section := scope.module.sections.get(name):
                at, file = memory.rom.start + len(rom), scope.module.name
                lines += [(at + offset, size, file, line) for offset, size, line in section.lines]
                rom += _filled(section, scope.bases[name], scope, memory)
    halves = [bytearray(rom) for _ in banks]
    for half, name in zip(halves, banks, strict=True):
        for scope in scopes:
            if section := scope.module.sections.get(name):
                half += _filled(section, scope.bases[name], scope, memory)
                if name == "lower":
                    symbols |= {label: scope[label] + LOWER_BANK for label in section.labels}
    image = b"".join(half.ljust(len(memory.rom), b"\xff") for half in halves) or bytes(rom)
    sizes = {m.name: {name: len(s.data) for name, s in m.sections.items()} for m in modules}
    ram_bytes = memory.stack + bytes_in(modules, RAM_SECTIONS)
    return Image(memory, image, symbols, lines, sizes, ram_bytes)


def bytes_in(modules: Sequence[Module], names: Sequence[str]) -> int:
    """The size of some sections of some modules."""
    return sum(len(s.data) for m in modules for name, s in m.sections.items() if name in names)


def _place(scopes: list[_Scope], names: Sequence[str], address: int) -> dict[str, int]:
    bounds: dict[str, int] = {}
    for name in names:
        start = address
        for scope in scopes:
            if section := scope.module.sections.get(name):
                scope.bases[name] = address
                scope |= {label: address + offset for label, offset in section.labels.items()}
                address += len(section.data)
        bounds |= {f"s_{name}": start, f"l_{name}": address - start}
    return bounds


def _check_size(
    what: str, modules: Sequence[Module], names: Sequence[str], space: range, stack: int = 0
) -> None:
    """Refuse what does not fit, naming the parts."""
    total, limit = stack + bytes_in(modules, names), len(space)
    if total > limit:
        shares = [(stack, "stack")] + [(bytes_in([m], names), m.name) for m in modules]
        parts = ", ".join(f"{name} {size}" for size, name in sorted(shares)[::-1] if size)
        cause = f"{what} is {total - limit} bytes over: {total} are needed and {limit} fit"
        raise TooBigError(f"{cause} ({parts})")


def _filled(section: Section, base: int, scope: _Scope, memory: Memory) -> bytearray:
    data = bytearray(section.data)
    page, value_of = memory.direct_page, scope.__getitem__
    for offset, hole, tree, line in section.fixups:
        end = offset + WIDTH[hole]
        try:
            value = evaluate(tree, value_of)
            if hole in ("near", "far"):
                value = (value - base - end + 0x8000 & 0xFFFF) - 0x8000
            elif hole == "direct" and value >> 8 != page:
                raise LineError(f"${value:04X} is outside the direct page, ${page:02X}00")
            data[offset:end] = fill(hole, value)
        except LineError as error:
            raise scope.module.error(str(error), line) from None
    return data
