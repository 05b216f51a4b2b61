"""Linking: compiled code, a project's content and a console's calibration make a cartridge."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import hero_engine
from hero_py.content.memo import Memo
from hero_py.content.problems import unknown
from hero_py.content.project import READINGS
from hero_py.kit.pen import Shape
from hero_py.ruleset import KIT, Content, Ruleset, Tuning, ruleset_of
from hero_tools.cartridge.cache import carried_over
from hero_tools.cartridge.code import C_MODULE, Code, Origin, Slot, game_code, program_code
from hero_tools.cartridge.translating import rom_values
from hero_tools.errors import UsageError
from transpile import beam
from transpile.asm import CARTRIDGE, Image, assemble, link
from transpile.beam import Calibration, encode, pattern_shapes, tables
from transpile.py2c.data import Constant, Encoders, write_data
from vectrex.consoles import CONSOLES

EDITION = "hero_edition"
TITLE = "H.E.R.O."

Line = tuple[int, int, Origin]
"""An instruction's address and size, and where it comes from."""


@dataclass(frozen=True)
class Cartridge:
    """A ROM, and what the host knows of its insides."""

    rom: bytes = field(repr=False)
    symbols: Mapping[str, int] = field(repr=False)
    layout: Sequence[Slot] = field(repr=False)
    stack_floor: int
    find_lines: Callable[[], list[Line]] = field(default=list, repr=False)
    ram_bytes: int = 0
    sizes: Mapping[str, Mapping[str, int]] = field(default_factory=dict, repr=False)
    """Bytes by module and section."""
    content_sizes: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The content's bytes, by type."""

    @property
    def state_bytes(self) -> int:
        """The size of the C `state`."""
        return max((slot.offset + slot.size for slot in self.layout), default=0)

    @property
    def levels(self) -> range:
        """The numbers that its levels have in their project."""
        first, last = self.rom[self.symbols[EDITION] :][:2]
        return range(first, last + 1)

    @property
    def scale(self) -> float:
        """The beam's travel for one unit, in rate times cycles."""
        return int.from_bytes(self.rom[self.symbols[EDITION] :][2:4]) / 256

    @cached_property
    def lines(self) -> list[Line]:
        """Every instruction, by address."""
        return self.find_lines()

    def origin(self, address: int) -> Origin | None:
        """Where the instruction at an address comes from."""
        index = bisect_right(self.lines, address, key=lambda line: line[0])
        if index and address < sum(self.lines[index - 1][:2]):
            return self.lines[index - 1][2]
        return None


@dataclass(frozen=True)
class _Build:
    """A cartridge that was linked. A slider that is dragged only rewrites its tunings' bytes."""

    recipe: object
    """All that it was made from, but the tunings."""
    tunings: Sequence[Tuning]
    cartridge: Cartridge
    addresses: Sequence[int]
    """Of the tunings, but those that are equal and so stored once."""

    def tuned(self, tunings: Sequence[Tuning]) -> Cartridge | None:
        if tunings == self.tunings:
            return self.cartridge
        if len(self.addresses) < len(tunings):
            return None
        rom = bytearray(self.cartridge.rom)
        for address, tuning in zip(self.addresses, tunings, strict=True):
            assembly = write_data(tuning, "tuning", {Shape: bytes}).assembly
            data = assemble(assembly, "tuning.asm").sections["rodata"].data
            rom[address : address + len(data)] = data
        return replace(self.cartridge, rom=bytes(rom), find_lines=lambda: self.cartridge.lines)


_commands = Memo(4096)
_recent: deque[_Build] = deque(maxlen=4)
"""The last builds. Scripts of one project share their levels, so these compare in no time."""


def calibration_for(
    console: str = "typical",
    scale: float | None = None,
    tail: float | None = None,
    zero_offset: int | None = None,
) -> Calibration:
    """The calibration for a console by its name, with any of its settings given outright."""
    if console not in CONSOLES:
        raise UsageError(unknown("console", console, CONSOLES))
    of = CONSOLES[console]
    usual = Calibration.from_delays(
        of.timer_tail, of.ramp_on, of.ramp_off, of.offset, of.reference_sign
    )
    return Calibration(
        usual.scale if scale is None else scale,
        usual.tail if tail is None else tail,
        usual.zero_offset if zero_offset is None else zero_offset,
    )


def beam_commands(shape: Shape, calibration: Calibration) -> bytes:
    """A shape as the driver draws it."""
    return _commands.recall(
        (shape, calibration), lambda: encode(shape.paths, shape.advance, calibration, shape.uniform)
    )


def incrementally(project: Path, rules: Ruleset) -> AbstractContextManager[None]:
    """Within this, only the files and shapes that have changed since the last time cost time."""
    code = [*KIT.parent.rglob("*.py"), *Path(beam.__file__).parent.glob("*.py")]
    return carried_over(
        [READINGS, _commands], [Path(__file__), *sorted(code)], str(project), rules.package
    )


def content_data(
    content: Content,
    constants: Mapping[str, Constant],
    calibration: Calibration,
    first_level: int = 1,
) -> tuple[dict[str, str], dict[str, int]]:
    """The content as files of assembly, and its bytes by type.

    content.asm ends with what a host must know of it.
    """
    rules = ruleset_of(content)
    foreign: Encoders = {Shape: lambda shape: beam_commands(shape, calibration)}
    values = dict(rom_values(rules, content))
    data = {"content": write_data(values.pop("content", None), "content", foreign, constants)}
    data |= {name: write_data(value, name, foreign) for name, value in values.items()}
    last_level = first_level + rules.count_levels(content) - 1
    edition = f"""
\tsection\trodata
{EDITION}\texport
{EDITION}\tfcb\t{first_level},{last_level}\t; first and last level
\tfdb\t{round(calibration.scale * 256)}\t; the beam's scale, in 1/256
\tendsection
"""
    files = {f"content_{name}.asm": part.assembly for name, part in data.items()}
    files["content.asm"] = files.pop("content_content.asm") + edition
    return files, dict(sum((Counter(part.sizes) for part in data.values()), Counter[str]()))


def fixed_data(title: str, calibration: Calibration) -> dict[str, str]:
    """The assembly that every cartridge has beside its code, by file name."""
    return {"header.asm": hero_engine.header(title), "tables.asm": tables(calibration)}


def link_program(
    code: Code, data: Mapping[str, str], title: str, calibration: Calibration
) -> Cartridge:
    """Link any program on the engine with modules of data, given as assembly by name."""
    texts = fixed_data(title, calibration) | dict(data)
    modules = [assemble(text, name) for name, text in texts.items()]
    image = link([*modules, *code.modules], CARTRIDGE)
    return Cartridge(
        image.rom,
        image.symbols,
        code.layout,
        image.stack_floor,
        lambda: _lines(image, code),
        image.ram_bytes,
        image.sizes,
    )


def build(
    content: Content,
    calibration: Calibration | None = None,
    title: str = TITLE,
    code: Code | None = None,
) -> Cartridge:
    """The game's cartridge. Only the first build after a change of the rules compiles anything."""
    rules = ruleset_of(content)
    calibration, code = calibration or Calibration(), code or game_code(rules)
    recipe, tunings = (rules.untuned(content), calibration, title, code), rules.tunings(content)
    for earlier in _recent:
        if earlier.recipe == recipe and (cartridge := earlier.tuned(tunings)):
            return cartridge
    files, sizes = content_data(content, code.constants, calibration)
    linked = link_program(code, files, title, calibration)
    cartridge = replace(linked, content_sizes=sizes)
    mentions = Counter(re.findall(r"\bTuning_\d+", files["content.asm"]))
    unshared = [cartridge.symbols[label] for label, count in mentions.items() if count == 2]
    if "tuning" in rules.parts:
        unshared = [cartridge.symbols["_tuning"]]
    _recent.append(_Build(recipe, tunings, cartridge, unshared))
    return cartridge


def pattern_cartridge(calibration: Calibration) -> Cartridge:
    """The test pattern, by which to find a console's calibration."""
    code = program_code([hero_engine.FOLDER / "pattern.c"])
    shapes = {"shapes.asm": pattern_shapes(calibration)}
    return link_program(code, shapes, "TEST PATTERN", calibration)


def _lines(image: Image, code: Code) -> list[Line]:
    lines = []
    written = {module.name for module in code.modules}
    for address, size, module, line in image.lines:
        origin = code.origins.get(line) if module == C_MODULE else Origin(module, line)
        if origin and module in written:
            lines.append((address, size, origin))
    return lines
