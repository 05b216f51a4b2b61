"""The map that lwlink writes beside a cartridge: each symbol's address and object file."""

from __future__ import annotations

import re
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from hero_py.files import read_whole

_SYMBOL = re.compile(r"^\s*Symbol: +(\S+) +\((.*)\) += +([0-9A-F]+)\s*$", re.IGNORECASE)


class LinkedSymbol(NamedTuple):
    """A symbol. One that comes from C is its name there, after an underscore."""

    name: str
    module: str
    """The name of its object file, without folder or ending."""
    address: int


def read_link_map(path: Path) -> list[LinkedSymbol]:
    """Every symbol in a map."""
    lines = read_whole(path).decode("utf-8-sig", "replace").splitlines()
    return [
        LinkedSymbol(found[1], PureWindowsPath(found[2]).stem, int(found[3], 16))
        for found in filter(None, map(_SYMBOL.match, lines))
    ]
