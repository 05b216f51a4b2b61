"""A hand-written cartridge in the emulator, seen through its map of fields."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import vectrex
from hero_py.content.scripts import Run
from hero_py.kit import ONE
from hero_py.kit.sound import REGISTERS
from hero_py.layout import Values
from hero_py.ruleset import Content
from hero_tools.cartridge.link_map import LinkedSymbol
from hero_tools.cartridge.rom_game import CONTROLLER
from hero_tools.errors import UsageError
from hero_tools.hooks import Hooks
from vectrex import EmulationError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BIOS = 0xE000
SCALE = 128
"""The beam's travel for one unit, in rate times cycles, at the BIOS's usual scale of $7F."""
_NO_ROUTINE = re.compile(r"L\d+$|func(end|size)_|[sl]_|.*\W")
"""CMOC's own labels, and the starts and lengths of lwlink's sections."""


class Binding(NamedTuple):
    """A field of the state, and the scalar of the C that stands for it."""

    field: str
    variable: str
    address: int
    size: int
    signed: bool


@dataclass(frozen=True)
class HandWritten:
    """A cartridge, and all that its map of fields says of it."""

    path: Path
    rom: bytes = field(repr=False)
    bios: bytes | None = field(repr=False)
    symbols: tuple[LinkedSymbol, ...] = field(repr=False)
    boot: tuple[Run, ...]
    bindings: tuple[Binding, ...]

    def power_on(self, console: str) -> vectrex.Vectrex:
        """A console with it in. That is not strict, since most cartridges would not pass."""
        return vectrex.Vectrex(self.rom, bios=self.bios, console=console, opcode_aliases=True)

    def origin(self, address: int) -> str:
        """An instruction's address, and the function that it is in."""
        if address >= BIOS:
            return f"${address:04X}, in the BIOS"
        before = [
            each
            for each in self.symbols
            if each.address <= address and not _NO_ROUTINE.match(each.name)
        ]
        if not before:
            return f"${address:04X}"
        # A label of inline assembly may be nearer than the function of C that it lies in.
        nearest = max(before, key=lambda each: (each.address, each.name.startswith("_")))
        in_c = [each for each in before if each.module == nearest.module and each.name[0] == "_"]
        function = max(in_c, key=lambda each: each.address, default=nearest)
        return f"${address:04X}, in {function.name.removeprefix('_')}"

    def in_python(self, values: Values, hooks: Hooks) -> dict[str, int]:
        """The mapped fields of a Python state, in whole units."""
        layout, mapped = hooks.layout, {}
        for binding in self.bindings:
            if (index := layout.index.get(binding.field)) is None:
                mapped[binding.field] = int(hooks.describe(values)[binding.field])
            else:
                unit = ONE if layout.fields[index].fractional else 1
                mapped[binding.field] = values[index] // unit
        return mapped


class HandWrittenGame:
    """The cartridge, from its first frame of play. A frame may take as long as it likes."""

    def __init__(
        self, cartridge: HandWritten, hooks: Hooks, start: Values, console: str = "typical"
    ) -> None:
        """Boot the cartridge, and set its mapped variables from a Python state."""
        self.cartridge, self._hooks = cartridge, hooks
        self.emulator = cartridge.power_on(console)
        for frames, controls in cartridge.boot:
            self._run(controls, frames)
        self.restore(start)

    @property
    def sound(self) -> bytes:
        return self.emulator.sound[:REGISTERS]

    def step(self, controls: int) -> None:
        self._played.append(controls)
        self._run(controls)

    def strokes(self) -> NDArray[np.float32]:
        strokes = self.emulator.vectors
        strokes[:, :4] /= SCALE
        return strokes

    def mapped(self) -> dict[str, int]:
        """The values of the mapped variables, by the fields that they stand for."""
        return {
            each.field: int.from_bytes(
                self.emulator.read(each.address, each.size), signed=each.signed
            )
            for each in self.cartridge.bindings
        }

    def restore(self, values: Values) -> None:
        """Set the mapped variables from a Python state. The others stay as they are."""
        wanted = self.cartridge.in_python(values, self._hooks)
        for key, variable, address, size, signed in self.cartridge.bindings:
            try:
                self.emulator.write(address, wanted[key].to_bytes(size, signed=signed))
            except OverflowError:
                kind = f"{'a signed' if signed else 'an unsigned'} variable of {8 * size} bits"
                cause = f"{key} starts at {wanted[key]}, but {variable} is {kind}"
                raise UsageError(f"{self.cartridge.path}: {cause}") from None
        self._restored, self._played = self.emulator.snapshot(), bytearray()

    def load(self, content: Content) -> None:
        raise UsageError("a hand-written cartridge cannot be retuned in mid-run")

    def rewind(self) -> None:
        """Go back to the start of the last frame. Most of the state is unknown, so it replays."""
        self.emulator.restore(self._restored)
        for controls in self._played[:-1]:
            self._run(controls)

    def address_of(self, field: str) -> tuple[int, int] | None:
        """The address and size of the variable that stands for a field, if one does."""
        bound = {each.field: each for each in self.cartridge.bindings}
        binding = bound.get(field) or bound.get(self._hooks.key_of(field))
        return (binding.address, binding.size) if binding else None

    def _run(self, controls: int, frames: int = 1) -> None:
        self.emulator.set_controls(*CONTROLLER[controls])
        try:
            self.emulator.run_frame(frames)
        except EmulationError as error:
            cause = str(error).replace("a BIOS file", "--bios FILE")
            if error.pc is not None:
                cause = f"at {self.cartridge.origin(error.pc)}: {cause.partition(': ')[2]}"
            raise EmulationError(f"{self.cartridge.path}: {cause}", error.pc) from None
