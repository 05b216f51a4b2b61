"""Everything that the C names at file scope: constants, tables, structs, globals and functions."""

import dataclasses
import enum
import re
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from transpile.py2c.data import Constant, lay_out
from transpile.py2c.kinds import (
    Array,
    Counted,
    Foreign,
    Integer,
    Kind,
    Kinds,
    Record,
    Service,
    Text,
    Unsupported,
    concrete,
    family,
    frozen,
    inline,
    subclasses,
)
from transpile.py2c.numbers import UNARY, Number, constant, literal
from transpile.py2c.runtime import TABLES, routines
from transpile.py2c.source import Source
from transpile.py2c.spans import Span, ctype_of
from transpile.py2c.values import Block, Known, Line, Thing, comment

RESERVED = frozenset(
    """abs asm auto break case char const continue default div do double else enum exit exp extern
    float floor for goto if inline int interrupt linux log long main pow register remainder
    restrict return round short signed sizeof static struct switch typedef union unix unsigned void
    volatile while i8 i16 u8 u16""".split()  # noqa: SIM905
)
ARITHMETIC = "arithmetic"
"""The C module that holds the routines of `runtime`."""


@dataclass(slots=True)
class Definition:
    """A name's share of its module's header and source."""

    module: str
    order: tuple[int, int]
    """Its section (constants, structs, data, functions), and its place in that."""
    header: Block = field(default_factory=list)
    source: Block = field(default_factory=list)
    needs: set[str] = field(default_factory=set)
    """Structs that must be complete, though the text need not name them."""
    function: str = ""
    """The Python function that it is."""


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower().strip("_")


def plain(name: str) -> str:
    """A Python name as a C identifier."""
    name = re.sub(r"[^\0-~]", lambda letter: f"u{ord(letter[0]):x}", name)
    return name + "_" if name in RESERVED else name


def quoted(text: str) -> str:
    if not (text.isascii() and text.isprintable() and len(text) < 256):
        raise Unsupported("text must be printable ASCII, and at most 255 letters long")
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub(r"(?<=\?)\?", r"\\077", escaped) + '"'


class Catalogue:
    """Gives each thing a C name when it is first asked for, and keeps its definition."""

    def __init__(self, foreign: Mapping[type, str], reserved: Collection[str]) -> None:
        self.foreign = foreign
        self.kinds = Kinds(foreign)
        self.definitions: dict[str, Definition] = {}
        self.names: dict[object, str] = {}
        self.reserved = reserved
        self.taken = {*RESERVED, *reserved, *(cls.__name__ for cls in foreign)}
        self.constants: dict[str, Constant] = {}
        self.sources: dict[str, Source] = {}
        self._numbered: dict[type, dict[str, Number]] = {}
        for name, ctype in TABLES.items():
            powers = tuple(1 << bit for bit in range(ctype.bits))
            self.data(Array(Integer(ctype.span, ctype), ctype.bits), powers, name, ARITHMETIC)
        for name, (heading, body) in routines().items():
            source: Block = [Line(heading), Line("{"), [Line(row) for row in body], Line("}")]
            definition = Definition(ARITHMETIC, (3, 0), [Line(heading + ";")], source)
            self.definitions[self.claim(name, name)] = definition

    def source(self, module: str) -> Source:
        if module not in self.sources:
            self.sources[module] = Source(module)
        return self.sources[module]

    def claim(self, key: object, name: str, module: str = "") -> str:
        """A name of its own for `key`: `name` if that is free, else with its module's in front."""
        wanted = plain(name)
        if wanted in self.taken and module:
            prefix = self.source(module).stem
            wanted = plain(f"{prefix.upper() if name.isupper() else prefix}_{name}")
        name, number = wanted, 1
        while name in self.taken:
            number += 1
            name = f"{wanted}_{number}"
        self.taken.add(name)
        self.names[key] = name
        return name

    # Constants

    def home(self, module: str, name: str) -> tuple[str, str]:
        """The module that defines a name which `module` uses, and the name there."""
        source = self.source(module)
        origin = None if source.assignment(name) else source.imported(name)
        if origin and origin[0].partition(".")[0] == module.partition(".")[0]:
            return self.home(*origin)
        return module, name

    def number(self, value: int, name: str = "", module: str = "") -> Number:
        """A constant, under its own name if it has one."""
        if isinstance(value, enum.Enum):
            cls = type(value)
            members = {name: member.value for name, member in cls.__members__.items()}
            named = self._member(cls, members, value.name) if value.name in members else None
            return replace(named or constant(value), names=cls)
        if not name or not -32768 <= value <= 65535:
            return constant(value)
        key = module, name
        if key not in self.names:
            line, note = self.source(module).assignment(name) or (0, "")
            text = literal(int(value))
            text = f"({text})" if text.startswith("-") else text
            name = self.claim(key, name.upper(), module)
            header = [*comment(note), Line(f"#define {name} {text}")]
            self.definitions[name] = Definition(module, (0, line), list(header))
        return constant(value, self.names[key])

    def tag(self, cls: type) -> Number:
        """The number that marks a leaf class within its family."""
        base = family(cls)
        if not base or cls not in concrete(base):
            raise Unsupported(f"no object is just a {cls.__name__} here; use `isinstance`")
        tags = {snake(leaf.__name__): tag for tag, leaf in enumerate(concrete(base))}
        return self._member(base, tags, snake(cls.__name__))

    def _member(self, cls: type, members: dict[str, int], name: str) -> Number:
        """One of a class's numbers. They are all named at once, to keep them in order."""
        prefix, module = snake(cls.__name__), cls.__module__
        if cls not in self._numbered:
            self._numbered[cls] = {
                each: self.number(value, f"{prefix}_{each}".upper(), module)
                for each, value in members.items()
            }
        return self._numbered[cls][name]

    def table(self, known: Known, kind: Kind | None = None) -> Thing:
        """A Python string, tuple or frozen record as ROM data: of `kind`, or of what fits it."""
        kind = kind or self.kind_of(known.value)
        if not isinstance(known.value, Hashable):
            raise Unsupported("a constant must not be able to change; write a tuple")
        if isinstance(kind, Text) and not known.name:
            if not isinstance(known.value, str):
                raise Unsupported(f"a str is needed here, not {known.value!r}")
            return Thing(self.kind_of(known.value), quoted(known.value))
        key = known.module, known.name, known.value, kind
        if key not in self.names:
            name = self.claim(key, known.name.upper() or "TABLE", known.module)
            self.data(kind, known.value, name, known.module)
        if isinstance(kind, Counted) and self.names[key] not in self.constants:
            return Thing(kind, f"({self.declare(kind, '')})&{self.names[key]}", rank=UNARY)
        return Thing(kind, self.names[key], direct=isinstance(kind, Record | Foreign | Counted))

    def kind_of(self, *values: Any) -> Kind:
        """The narrowest kind that holds each of some constants."""
        if all(isinstance(value, int) for value in values):
            span = Span(int(min(values)), int(max(values)))
            if not (ctype := ctype_of(span)):
                raise Unsupported(f"a table with values {span} needs more than 16 bits")
            enums = (type(value) for value in values if isinstance(value, enum.Enum))
            return Integer(span, ctype, next(enums, None))
        if all(isinstance(value, str) for value in values):
            return Text(Span(min(map(len, values)), max(map(len, values))))
        if all(isinstance(value, tuple | bytes) for value in values):
            if len(set(map(len, values))) > 1 or not 0 < len(values[0]) <= 256:
                raise Unsupported("a table's rows must all have one length, from 1 to 256")
            return Array(self.kind_of(*(item for row in values for item in row)), len(values[0]))
        cls = type(values[0])
        if cls in self.foreign and all(type(value) is cls for value in values):
            return Foreign(cls)
        alike = cls not in self.foreign and all(type(value) is cls for value in values)
        if alike and dataclasses.is_dataclass(cls) and frozen(cls) and not family(cls):
            return Record(cls, inline=True)
        raise Unsupported(
            f"this {cls.__name__} cannot be used here; "
            "a constant must be an int, a str, a plain frozen record or a tuple of one of those"
        )

    def data(self, kind: Kind, value: Any, name: str, module: str) -> None:
        self.taken.add(name)
        place = self.source(module).assignment(name) if module != ARITHMETIC else None
        line, note = place or (0, "")
        header: Block = []
        if self._holds_foreign(kind):
            self.constants[name] = lay_out(value, inline(kind), name, self.foreign)
            if isinstance(kind, Foreign | Counted):
                declaration = self.declare(kind, name).replace("*", "")
            else:
                declaration = self.declare(inline(kind), name, const=True)
            header = [*comment(note), Line(f"extern {declaration};")]
            self.definitions[name] = Definition(module, (2, line), header)
            return
        if isinstance(kind, Counted):
            row = Array(kind.item, max(len(value), 1))
            members: Block = [Line("u8 count;"), Line(self.declare(row, "items") + ";")]
            header = [Line(f"struct {name}_row {{"), members, Line("};")]
            items = self._initialiser(row, value, module) if value else "{0}"
            declaration, text = f"const struct {name}_row {name}", f"{{{len(value)}, {items}}}"
        elif isinstance(kind, Text):
            declaration, text = f"const char {name}[{len(value) + 1}]", quoted(value)
        else:
            declaration = self.declare(inline(kind), name, const=True)
            text = self._initialiser(inline(kind), value, module)
        header.append(Line(f"extern {declaration};"))
        source: Block = [*comment(note), Line(f"{declaration} = {text};")]
        self.definitions[name] = Definition(module, (2, line), header, source)

    def _holds_foreign(self, kind: Kind) -> bool:
        """Whether a constant may hold a foreign object, and so must wait for the link."""
        match kind:
            case Array() | Counted():
                return self._holds_foreign(kind.item)
            case Record():
                members = [each.kind for each in self.kinds.fields(kind.cls).values()]
                return any(
                    isinstance(each, Counted | Record) or self._holds_foreign(each)
                    for each in members
                )
        return isinstance(kind, Foreign)

    def _initialiser(self, kind: Kind, value: Any, module: str) -> str:
        match kind:
            case Integer() if isinstance(value, int) and kind.span.low <= value <= kind.span.high:
                return self.number(value).term.text
            case Text() if isinstance(value, str):
                # CMOC takes no string literal here.
                return self.table(Known(value, "text", module)).text
            case Array() if isinstance(value, tuple | bytes) and len(value) == kind.length:
                parts = [self._initialiser(kind.item, item, module) for item in value]
            case Record(inline=True) if type(value) is kind.cls and not family(kind.cls):
                fields = self.kinds.fields(kind.cls).values()
                if any(isinstance(each.kind, Text) for each in fields):
                    # CMOC would set it up at run time, in ROM.
                    raise Unsupported("a constant record cannot hold text; put it in the content")
                parts = [self._initialiser(f.kind, getattr(value, f.name), module) for f in fields]
            case _:
                raise Unsupported(f"{value!r} does not fit here; put it in the content instead")
        return "{" + ", ".join(parts) + "}"

    # Types

    def declare(self, kind: Kind, name: str, const: bool = False) -> str:
        """The declaration of `name` as a place that stores `kind`."""
        qualifier = "const " if const else ""
        match kind:
            case Integer():
                return f"{qualifier}{kind.ctype.name} {name}"
            case Array():
                return self.declare(kind.item, f"{name}[{kind.length}]", const)
            case Record(inline=True):
                return f"{qualifier}struct {self.struct(kind)} {name}"
            case Record() | Counted():
                target = f"struct {self.struct(kind)}"
            case Text():
                target = "char"
            case Foreign():
                target = kind.cls.__name__
            case Service():
                raise Unsupported(f"{kind.cls.__name__} is a protocol, and cannot be stored")
        return f"const {target} *{qualifier}{name}".rstrip()

    def declare_variable(self, kind: Kind, name: str) -> str:
        """The declaration of a parameter or local: a pointer, unless it is a number."""
        match kind:
            case Record():
                return self.declare(Record(kind.cls, True), f"*{name}", frozen(kind.cls))
            case Array(item=Array()):
                raise Unsupported("a table of rows cannot be passed around; index it first")
            case Array():
                return self.declare(kind.item, f"*{name}", not kind.mutable)
        return self.declare(kind, name)

    def struct(self, kind: Record | Counted) -> str:
        """The name of the struct that `kind` is, or points at."""
        if isinstance(kind, Counted):
            items = self.declare(kind.item, "items[1]")
            if items not in self.names:
                title = [word for word in re.findall(r"\w+", items) if word not in RESERVED][:-2]
                title = title or [items.split()[0].replace("const", "str")]
                name = self.claim(items, "_".join([*title, "tuple"]))
                members: Block = [Line("u8 count;"), Line(items + ";")]
                self._define_struct(name, _module_of(kind.item), [], members)
            return self.names[items]
        cls = family(kind.cls) or kind.cls
        if cls not in self.names:
            name = self.claim(cls, cls.__name__, cls.__module__)
            members = self._members(cls, None)
            if family(cls):
                members = [Line("u8 tag;"), *members, *self._variants(cls)]
            doc = self.source(cls.__module__).class_notes(cls)[0]
            self._define_struct(name, cls.__module__, comment(doc), members or [Line("u8 unused;")])
        return self.names[cls]

    def member(self, cls: type, name: str) -> str:
        """The path from a struct to a field."""
        owner, base = self.kinds.fields(cls)[name].owner, family(cls)
        in_variant = base and owner is not base
        return f"as.{plain(snake(owner.__name__))}.{plain(name)}" if in_variant else plain(name)

    def _members(self, cls: type, base: type | None) -> Block:
        members: Block = []
        for name, kind, owner in self.kinds.fields(cls).values():
            if owner is not base and (cls, name) not in self.names:
                note = self.source(owner.__module__).class_notes(owner)[1].get(name, "")
                names = kind.names if isinstance(kind, Integer) else None
                remark = f" /* {names.__name__} */" if names else ""
                members += [*comment(note), Line(f"{self.declare(kind, plain(name))};{remark}")]
        return members

    def _variants(self, base: type) -> Block:
        """A union with a struct for each subclass that adds fields."""
        variants: Block = []
        for cls in _descendants(base):
            if any(field.owner is cls for field in self.kinds.fields(cls).values()):
                name = self.claim(cls, cls.__name__, cls.__module__)
                doc = self.source(cls.__module__).class_notes(cls)[0]
                self._define_struct(name, base.__module__, comment(doc), self._members(cls, base))
                variants.append(Line(f"struct {name} {plain(snake(cls.__name__))};"))
        if not variants:
            return []
        name = self.claim((base, "union"), f"{base.__name__}_variant")
        self._define_struct(name, base.__module__, [], variants, "union")
        return [Line(f"union {name} as;")]

    def _define_struct(
        self, name: str, module: str, doc: list[Line], members: Block, keyword: str = "struct"
    ) -> None:
        header: Block = [*doc, Line(f"{keyword} {name} {{"), members, Line("};")]
        self.definitions[name] = Definition(module, (1, len(self.definitions)), header)


def _descendants(cls: type) -> Iterator[type]:
    for sub in subclasses(cls):
        yield sub
        yield from _descendants(sub)


def _module_of(kind: Kind) -> str:
    while isinstance(kind, Array | Counted):
        kind = kind.item
    if isinstance(kind, Record):
        return (family(kind.cls) or kind.cls).__module__
    return kind.cls.__module__ if isinstance(kind, Foreign) else ARITHMETIC
