"""A cartridge on disk: the ROM, and beside it our symbol file or lwlink's map."""

from __future__ import annotations

import json
from pathlib import Path

from hero_py.files import read_whole
from hero_py.ruleset import Ruleset
from hero_tools import filetypes
from hero_tools.cartridge.build import BANK_BYTES, EDITION, Cartridge
from hero_tools.cartridge.code import Origin, Slot, c_files, game_code, named_as_in_python
from hero_tools.cartridge.link_map import read_link_map
from hero_tools.errors import UsageError
from hero_tools.saving import is_stream, replacing, save
from transpile.asm import CARTRIDGE
from vectrex import EmulationError

FORMAT = 1


def save_cartridge(cartridge: Cartridge, path: Path) -> None:
    """Write the ROM and its `.sym`: both, or neither. A pipe or a device gets the ROM alone."""
    if is_stream(path) or path.is_dir():  # `save` says what is wrong with a folder
        save(path, cartridge.rom, filetypes.CARTRIDGE)
        return
    if path.suffix.lower() == ".sym":
        raise UsageError(f"{path}: the symbols take that name; call the cartridge something else")
    symbols = {
        "format": FORMAT,
        "stack_floor": cartridge.stack_floor,
        "symbols": cartridge.symbols,
        "state": cartridge.layout,
        "lines": cartridge.lines,
    }
    with replacing(path, filetypes.CARTRIDGE) as rom:
        rom.write_bytes(cartridge.rom)
        text = json.dumps(symbols, separators=(",", ":"))
        save(path.with_suffix(".sym"), text, filetypes.SYMBOLS)


def load_cartridge(path: Path, rules: Ruleset) -> Cartridge:
    """A cartridge of some rules, built by us or by CMOC."""
    from vectrex.boot import entry_point

    rom = read_whole(path)
    try:
        entry_point(rom[:BANK_BYTES] if len(rom) == 2 * BANK_BYTES else rom)
    except EmulationError as error:
        raise UsageError(f"{path}: {error}") from None
    beside = [file for suffix in (".sym", ".map") if (file := path.with_suffix(suffix)).is_file()]
    if not beside:
        raise UsageError(
            f"{path}: neither {path.stem}.sym nor lwlink's {path.stem}.map is beside it"
        )
    # A folder may have been built both ways, and the later build is the one that wrote the ROM.
    file = max(beside, key=lambda each: each.stat().st_mtime)
    cartridge = _with_symbols(rom, file) if file.suffix == ".sym" else _with_map(rom, file, rules)
    for name in "_state", EDITION:
        if name not in cartridge.symbols:
            cause = f"there is no symbol {name}, so this is not the game"
            raise UsageError(f"{file}: {cause}; a hand-written cartridge needs --fields")
    if cartridge.symbols[EDITION] not in range(len(rom) - 3):
        raise UsageError(f"{path}: it is shorter than {file.name} says")
    if not (cartridge.levels and cartridge.scale):
        raise UsageError(f"{path}: it is damaged, or {file.name} comes from another build")
    _check_layout(cartridge, file, rules)
    return cartridge


def _check_layout(cartridge: Cartridge, file: Path, rules: Ruleset) -> None:
    """The host reads and writes the state by this layout, so it must make sense."""
    ranges = {field.name: field.allowed for field in rules.layout.fields}
    end = 0
    for name, offset, size, signed in cartridge.layout:
        if offset != end or size not in (1, 2):
            raise UsageError(f"{file}: the state's {name} is no byte or word at offset {end}")
        least, allowed = -(256**size // 2) * signed, ranges.get(name, range(1))
        if allowed[0] < least or allowed[-1] >= least + 256**size:
            raise UsageError(f"{file}: the state's {name} cannot hold what the rules keep in it")
        end += size
    if cartridge.symbols["_state"] not in range(CARTRIDGE.ram.start, CARTRIDGE.ram.stop - end + 1):
        raise UsageError(f"{file}: the state does not lie in RAM")


def _with_symbols(rom: bytes, file: Path) -> Cartridge:
    try:
        saved = json.loads(read_whole(file))
        if saved["format"] != FORMAT:
            raise UsageError(f"{file}: it has format {saved['format']}, and we read {FORMAT}")
        lines = [(int(at), int(size), Origin(*origin)) for at, size, origin in saved["lines"]]
        symbols = {str(name): int(address) for name, address in saved["symbols"].items()}
        layout = [Slot(str(path), int(at), int(n), bool(s)) for path, at, n, s in saved["state"]]
        return Cartridge(rom, symbols, layout, int(saved["stack_floor"]), lambda: lines)
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise UsageError(f"{file}: this is no symbol file of ours ({error})") from None


def _with_map(rom: bytes, file: Path, rules: Ruleset) -> Cartridge:
    from transpile.cc import read_layout

    symbols = {each.name: each.address for each in read_link_map(file)}
    layout = game_code(rules).layout
    if (file.parent / "hero.h").is_file():
        fields = read_layout(c_files(file.parent), "state", [file.parent])
        layout = named_as_in_python([Slot(*each) for each in fields], rules)
    variables_end = symbols.get("s_bss", CARTRIDGE.ram.start) + symbols.get("l_bss", 0)
    return Cartridge(rom, symbols, layout, variables_end)
