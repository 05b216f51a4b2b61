"""Disassembly, beside the lines of source that it came from."""

from __future__ import annotations

import linecache
from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

import hero_engine
from hero_tools.cartridge import Origin
from hero_tools.debugger.console import ConsoleTarget
from vectrex import disassemble

LONGEST_INSTRUCTION = 5


class ListingRow(NamedTuple):
    """An instruction. Only the first of a line's instructions has its place and its source."""

    address: int
    text: str
    place: str
    source: str


def listing(run: ConsoleTarget, address: int, before: int, count: int) -> list[ListingRow]:
    """Instructions about an address. Where no symbol file says where they start, from it on."""
    cartridge, start = run.cartridge, address
    index = bisect_left(cartridge.lines, address, key=lambda line: line[0])
    for at, size, _ in reversed(cartridge.lines[max(index - before, 0) : index]):
        start = at if at + size == start else start
    code = run.emulator.read(start, min(count * LONGEST_INSTRUCTION, 0x10000 - start))
    rows, last = [], ("", "")
    for instruction in islice(disassemble(code, start, cartridge.symbols), count):
        origin = cartridge.origin(instruction.address)
        source = _source(run, origin) if origin else ("", "")
        shown = ("", "") if source == last else source
        rows.append(ListingRow(instruction.address, instruction.text, *shown))
        last = source
    return rows


def _source(run: ConsoleTarget, origin: Origin) -> tuple[str, str]:
    name, line = origin[3:] if origin.python_file else origin[:2]
    if origin.python_file:
        text = "".join(run.sources.text(name).split("\n")[line - 1 : line])
    else:
        path = next((path for path in run.files if path.name == name), hero_engine.FOLDER / name)
        text = linecache.getline(str(path), line)
    return f"{name}:{line}", " ".join(text.split())
