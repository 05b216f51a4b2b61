"""Content to C, for machines other than the console.

`data` lays content out byte by byte for the 6809. Another compiler has wider pointers, another
byte order and padding, so here the same kinds become C types and initialisers, and that compiler
does the laying out. The file includes none of the rules' headers, which give a tuple room for one
item only. It declares types that have the same members, with each tuple at its true length.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from transpile.py2c.annotations import Kinds
from transpile.py2c.data import Encoders, lay_out
from transpile.py2c.kinds import (
    Array,
    Bounded,
    Counted,
    Foreign,
    Integer,
    Kind,
    Record,
    Text,
    Tuple,
    concrete,
    family,
    inline,
    is_inline,
    number_of,
)
from transpile.py2c.program.catalogue import identifier
from transpile.py2c.program.structs import part_names

_HEADING = """\
/* The content: all that the rules declare `extern const`. Compile it apart from them. */
#include "integers.h"
"""
_PREFIX = "rom_"


def write_c(tables: Mapping[str, tuple[Kind, object]], foreign: Encoders) -> str:
    """C that defines each value under its name. Raises SourceError if one does not fit its kind.

    `foreign` gives, for each foreign class, a function from an object to its bytes.
    """
    writer = _Writer(foreign)
    for name, (kind, value) in tables.items():
        lay_out(value, kind, name, foreign, writer.kinds)
        ctype, initialiser = writer.target(kind, value)
        writer.rows.append(f"const {ctype} {name} = {initialiser};")
    return "\n".join([_HEADING, *writer.rows, ""])


def member_path(record: type, path: str, kinds: Kinds) -> str:
    """The C for a part of a record that Python reaches by a path such as `sparks[2].x`."""
    kind: Kind = Record(record, inline=True)
    steps = []
    for step in re.findall(r"[^.\[\]]+", path):
        match kind:
            case Record():
                steps.append(f".{identifier(step)}")
                kind = kinds.fields(kind.cls)[step].kind
            case Tuple():
                index = int(step) if step.isdigit() else kind.names.index(step)
                steps.append(f".{part_names(kind)[index]}")
                kind = kind.items[index]
            case Bounded() if step == "count":
                steps.append(".count")
            case Array() | Bounded():
                steps.append(f"[{step}]" if isinstance(kind, Array) else f".items[{step}]")
                kind = kind.item
    return "".join(steps)


def _braces(items: Iterable[str]) -> str:
    return f"{{{', '.join(items) or '0'}}}"


class _Writer:
    def __init__(self, foreign: Encoders) -> None:
        self.foreign, self.kinds = foreign, Kinds(foreign)
        self.rows: list[str] = []
        self._names: dict[tuple[str, str], str] = {}
        self._types: dict[Kind, str] = {}
        self._addresses: dict[tuple[Kind, int], str] = {}

    def target(self, kind: Kind, value: Any) -> tuple[str, str]:
        """The type and the initialiser of a value, or for a pointer, of what it points at."""
        match kind:
            case Foreign():
                data = [*map(str, self.foreign[kind.cls](value))]
                return self._define("typedef u8", f"[{len(data)}]"), _braces(data)
            case Counted():
                kind = Bounded(kind.item, len(value))
        return self._type(inline(kind)), self._initialiser(inline(kind), value)

    def _define(self, before: str, after: str = "") -> str:
        """The name of a type or a block. Equal ones are defined once."""
        if (before, after) not in self._names:
            name = self._names[before, after] = f"{_PREFIX}{len(self._names)}"
            self.rows.append(f"{before} {name}{after};")
        return self._names[before, after]

    def _type(self, kind: Kind) -> str:
        if kind not in self._types:
            self._types[kind] = self._new_type(kind)
        return self._types[kind]

    def _new_type(self, kind: Kind) -> str:
        match kind:
            case Integer():
                return kind.ctype.name
            case Array():
                return self._define(f"typedef {self._type(kind.item)}", f"[{kind.length}]")
            case Bounded():
                items = self._type(Array(kind.item, max(kind.capacity, 1)))
                return self._struct(["u8 count", f"{items} items"])
            case Tuple():
                return self._struct(f"{self._type(it)} item{n}" for n, it in enumerate(kind.items))
            case Record(inline=True):
                return self._record_type(kind.cls)
        return self._define("typedef const void *")

    def _struct(self, members: Iterable[str], keyword: str = "struct") -> str:
        body = " ".join(f"{member};" for member in members) or "u8 unused;"
        return self._define(f"typedef {keyword} {{ {body} }}")

    def _record_type(self, cls: type) -> str:
        """The classes of a family share a tag and their base's fields. The rest lie in a union."""
        if not (base := family(cls)):
            return self._struct(self._members(self._fields(cls)))
        variants = [
            f"{self._struct(self._members(own))} variant{tag}"
            for tag, member in enumerate(concrete(base))
            if (own := self._fields(member, base))
        ]
        union = [f"{self._struct(variants, 'union')} as"] if variants else []
        return self._struct(["u8 tag", *self._members(self._fields(base)), *union])

    def _fields(self, cls: type, base: type | None = None) -> dict[str, Kind]:
        """The fields of a class, but for those of `base`."""
        return {n: kind for n, kind, owner in self.kinds.fields(cls).values() if owner is not base}

    def _members(self, fields: Mapping[str, Kind]) -> list[str]:
        return [f"{self._type(kind)} {identifier(name)}" for name, kind in fields.items()]

    def _initialiser(self, kind: Kind, value: Any) -> str:
        match kind:
            case Integer():
                return str(number_of(value))
            case Text():
                return '"' + re.sub(r'["\\?]', lambda sign: f"\\{ord(sign[0]):03o}", value) + '"'
            case Array(keys=(_, *_)):  # A class that is only there to be extended has no entry.
                spare = next(iter(value.values()))
                return self._items(kind.item, [value.get(key, spare) for key in kind.keys])
            case Array():
                return self._items(kind.item, value)
            case Bounded():
                return _braces([str(len(value)), self._items(kind.item, value)])
            case Tuple():
                items = value.values() if isinstance(value, dict) else value
                return _braces(map(self._initialiser, kind.items, items))
            case Record() if is_inline(kind):
                return self._record(value)
        return "0" if value is None else self._address(kind, value)

    def _items(self, kind: Kind, values: Iterable[Any]) -> str:
        return _braces(self._initialiser(kind, value) for value in values)

    def _record(self, value: Any) -> str:
        def parts(fields: Mapping[str, Kind]) -> list[str]:
            return [self._initialiser(kind, getattr(value, name)) for name, kind in fields.items()]

        if not (base := family(cls := type(value))):
            return _braces(parts(self._fields(cls)))
        tag, own = concrete(base).index(cls), parts(self._fields(cls, base))
        variant = [f"{{.variant{tag} = {_braces(own)}}}"] if own else []
        return _braces([str(tag), *parts(self._fields(base)), *variant])

    def _address(self, kind: Kind, value: Any) -> str:
        if (kind, id(value)) not in self._addresses:
            ctype, initialiser = self.target(kind, value)
            name = self._define(f"static const {ctype}", f" = {initialiser}")
            self._addresses[kind, id(value)] = f"&{name}"
        return self._addresses[kind, id(value)]
