"""How new values are written: as the shipped files are, one figure to a line."""

from __future__ import annotations

import json
import re
from typing import Any

from hero_py.content.document import NOTHING
from hero_py.content.editing.tree import written

WIDTH = 100
PLAIN = re.compile(r"(?:-?[\w.]|/)(?:[\w ./-]*[\w.])?")


def flow(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(flow_entry(key, each) for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, str):
        plain = PLAIN.fullmatch(value) and value not in NOTHING
        return value if plain else json.dumps(value, ensure_ascii=not value.isprintable())
    return json.dumps(value) if value is None or isinstance(value, bool) else f"{value + 0:.10g}"


def flow_entry(key: str | None, value: Any) -> str:
    """An entry of a mapping on one line, or with no key an item of a list."""
    return flow(value) if key is None else f"{flow(written(key))}: {flow(value)}"


def is_tall(value: Any) -> bool:
    """Whether it deserves lines of its own, which it does if it is long or holds collections."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    nested = any(isinstance(each, dict | list) for each in inner)
    return nested or (bool(inner) and len(flow(value)) > WIDTH)


def block_entry(key: str | None, value: Any, indent: int) -> list[str]:
    """The lines of an entry of a mapping, or with no key of an item of a list."""
    margin = " " * indent
    if key is None:
        return _wrapped(f"{margin}- {flow(value)}", margin + "   ")
    if is_tall(value):
        return [f"{margin}{flow(written(key))}:", *block(value, indent + 2)]
    return [margin + flow_entry(key, value)]


def block(value: dict[str, Any] | list[Any], indent: int = 0) -> list[str]:
    """The lines of a collection."""
    entries = value.items() if isinstance(value, dict) else [(None, each) for each in value]
    return [line for key, each in entries for line in block_entry(key, each, indent)]


def _wrapped(line: str, margin: str) -> list[str]:
    """A long polyline, broken between its points."""
    first, *pieces = [line] if '"' in line else re.split(r"(?<=\],) ", line)
    lines = [first]
    for piece in pieces:
        if len(lines[-1]) + len(piece) < WIDTH:
            lines[-1] += f" {piece}"
        else:
            lines.append(margin + piece)
    return lines
