"""What a Python annotation means on the console. The translator and the data writer share this."""

import abc
import dataclasses
import enum
import inspect
import sys
import types
import typing
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from transpile.errors import SourceError
from transpile.py2c.spans import I8, I16, TRUTH, U8, CType, Span, ctype_of

LETTERS = Span(32, 126)
"""Text is printable ASCII."""
LENGTHS = Span(0, 255)
"""Of a text or a tuple."""


class Unsupported(Exception):
    """Something outside the subset. Whoever knows the place makes it a `SourceError`."""


@dataclass(frozen=True, slots=True)
class Integer:
    span: Span
    ctype: CType
    names: type[enum.Enum] | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """A dataclass: where it is stored, either the struct itself (`inline`) or a pointer."""

    cls: type
    inline: bool
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Array:
    """A fixed number of items, inline. A mapping has `keys`, in the order of its items."""

    item: "Kind"
    length: int
    mutable: bool = False
    keys: tuple[object, ...] = ()


@dataclass(frozen=True, slots=True)
class Counted:
    """A pointer to a count byte, which the items follow."""

    item: "Kind"
    lengths: Span = LENGTHS
    paged: bool = False
    """Whether the items may lie in another bank, so that reading the pointer calls `page_in`."""


@dataclass(frozen=True, slots=True)
class Text:
    """A pointer to letters that end in NUL."""

    lengths: Span = LENGTHS


@dataclass(frozen=True, slots=True)
class Foreign:
    """A pointer to something that only the engine can read."""

    cls: type
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Service:
    """A protocol that the engine implements. It takes no room."""

    cls: type


Kind = Integer | Record | Array | Counted | Text | Foreign | Service


class Field(NamedTuple):
    name: str
    kind: Kind
    owner: type
    """The first class to declare it."""


class Kinds:
    """Reads annotations, given the classes that are foreign."""

    def __init__(self, foreign: Collection[type]) -> None:
        self.foreign = foreign
        self.records: dict[type, dict[str, Field]] = {}
        self._namespaces: dict[str, dict[str, Any]] = {}

    def written(self, annotation: Any, module: str) -> Kind:
        """The kind of an annotation as written, which may name any class in its module's package.

        That finds the classes that a module imports only under TYPE_CHECKING.
        """
        if module not in self._namespaces:
            package = module.rpartition(".")[0]
            self._namespaces[module] = {
                name: value
                for title, sibling in list(sys.modules.items())
                if package and title.rpartition(".")[0] == package
                for name, value in vars(sibling).items()
                if isinstance(value, type) and value.__module__ == title
            } | vars(sys.modules[module])
        holder = types.SimpleNamespace(__annotations__={"it": annotation})
        try:
            hints = typing.get_type_hints(holder, self._namespaces[module], {}, include_extras=True)
        except (NameError, AttributeError, TypeError, SyntaxError) as problem:
            raise Unsupported(f"this annotation cannot be read: {problem}") from None
        return self.of(hints["it"])

    def of(self, annotation: Any) -> Kind:
        """The kind of a field, parameter or result."""
        notes: list[Any] = []
        if get_origin(annotation) is Annotated:
            annotation, *notes = get_args(annotation)
        origin, arguments = get_origin(annotation), get_args(annotation)
        if annotation is bool:
            return Integer(TRUTH, U8)
        if annotation is int:
            return _ranged(notes)
        if annotation is str:
            return Text(_lengths(notes))
        if origin in (typing.Union, types.UnionType):
            return self._optional(arguments)
        if origin in (tuple, list):
            return self._sequence(origin is list, arguments, notes)
        if origin in (Mapping, dict) and len(arguments) == 2:
            return self._mapping(*arguments)
        if isinstance(annotation, type):
            if annotation in self.foreign:
                is_protocol = typing.Protocol in annotation.__bases__
                return Service(annotation) if is_protocol else Foreign(annotation)
            if issubclass(annotation, enum.Enum) and issubclass(annotation, int):
                return enumeration(annotation)
            if dataclasses.is_dataclass(annotation):
                return Record(annotation, inline=not frozen(annotation))
        raise Unsupported(
            f"the console has no {getattr(annotation, '__name__', annotation)}; "
            "use a ranged int, bool, IntEnum, str, dataclass, tuple or list"
        )

    def fields(self, cls: type) -> dict[str, Field]:
        """A dataclass's fields in order, inherited ones first."""
        if cls not in self.records:
            if not dataclasses.is_dataclass(cls):
                raise class_error(cls, f"{cls.__name__} must be a dataclass")
            if not frozen(cls) and inspect.isfunction(cls.__setattr__):
                raise class_error(cls, "`__setattr__` is not called here; write a method")
            self.records[cls] = {
                field.name: self._field(cls, field.name) for field in dataclasses.fields(cls)
            }
        return self.records[cls]

    def size(self, kind: Kind) -> int:
        """Bytes taken where a value of this kind is stored."""
        match kind:
            case Integer():
                return kind.ctype.bits // 8
            case Array():
                return kind.length * self.size(kind.item)
            case Record(inline=True):
                base = family(kind.cls)
                members = concrete(base) if base else (kind.cls,)
                return bool(base) + max(self.fields_size(member) for member in members)
            case _:
                return 2

    def fields_size(self, cls: type) -> int:
        return sum(self.size(field.kind) for field in self.fields(cls).values())

    def _field(self, cls: type, name: str) -> Field:
        owners = [base for base in cls.__mro__ if name in inspect.get_annotations(base)]
        try:
            declared = [
                self.written(inspect.get_annotations(owner)[name], owner.__module__)
                for owner in owners
            ]
            kind, first = declared[0], declared[-1]
            if frozen(cls) and _mutable(kind):
                raise Unsupported("a frozen record lies in ROM; use tuples and frozen records")
            if first != kind:
                if not (isinstance(first, Integer) and isinstance(kind, Integer)):
                    raise Unsupported("a subclass cannot change a field's type; use a new field")
                if not kind.span.within(first.span):
                    raise Unsupported(f"a subclass can only narrow a range, here {first.span}")
                kind = dataclasses.replace(kind, ctype=first.ctype)
        except Unsupported as problem:
            raise class_error(owners[0], f"{cls.__name__}.{name}: {problem}", name) from None
        return Field(name, kind, owners[-1])

    def _optional(self, arguments: tuple[Any, ...]) -> Kind:
        others = [self.of(argument) for argument in arguments if argument is not types.NoneType]
        match others:
            case [Record(inline=False) | Foreign() as kind]:
                return dataclasses.replace(kind, optional=True)
        raise Unsupported("only a frozen record or a foreign object may be `| None`; use a flag")

    def _item(self, annotation: Any) -> Kind:
        kind = self.of(annotation)
        if isinstance(kind, Record) and not kind.optional:
            return Record(kind.cls, inline=True)
        return kind

    def _sequence(self, mutable: bool, arguments: tuple[Any, ...], notes: list[Any]) -> Kind:
        length = _noted(notes, "length")
        if not mutable and arguments[-1:] != (...,):
            if len(set(arguments)) != 1:
                raise Unsupported("a tuple's items must be of one type; use a frozen dataclass")
            length = len(arguments)
        if length is not None:
            if not 0 < length < 256:
                raise Unsupported("a fixed length must be from 1 to 255")
            return Array((self.of if mutable else self._item)(arguments[0]), length, mutable)
        if mutable:
            raise Unsupported("a list needs a fixed length; write Annotated[list[T], Length(n)]")
        return Counted(self._item(arguments[0]), _lengths(notes), bool(_noted(notes, "paged")))

    def _mapping(self, key: Any, value: Any) -> Kind:
        keys: tuple[object, ...] = ()
        if get_origin(key) is type and family(get_args(key)[0]) is get_args(key)[0]:
            keys = concrete(get_args(key)[0])
        elif isinstance(key, type) and issubclass(key, enum.IntEnum):
            keys = tuple(key) if list(key) == list(range(len(key))) else ()
        if not keys:
            raise Unsupported("a mapping's keys must be type[Base], or an IntEnum counting from 0")
        return Array(self._item(value), len(keys), keys=keys)


def enumeration(cls: type[enum.Enum]) -> Integer:
    values = [member.value for member in cls.__members__.values()] or [0]
    span = Span(min(values), max(values))
    if issubclass(cls, enum.Flag):
        span = Span(0, (1 << span.high.bit_length()) - 1)
    if not (span.within(U8.span) or span.within(I8.span)):
        raise Unsupported(f"{cls.__name__} must fit a byte, but its values go {span}")
    return Integer(span, U8 if span.low >= 0 else I8, cls)


def covering(one: Kind, other: Kind) -> Kind | None:
    """A kind for a value that is of one kind or the other, if there is such a kind."""
    match one, other:
        case Record(), Record() if (
            one.cls is other.cls or family(one.cls) is family(other.cls) is not None
        ):
            cls = next(base for base in one.cls.__mro__ if issubclass(other.cls, base))
            return Record(cls, one.inline, one.optional or other.optional)
        case Foreign(), Foreign() if one.cls is other.cls:
            return Foreign(one.cls, one.optional or other.optional)
        case Text(), Text():
            return Text(one.lengths.join(other.lengths))
        case Counted(), Counted() if one.item == other.item:
            return Counted(one.item, one.lengths.join(other.lengths))
        case Array(Integer() as a), Array(Integer() as b) if a.ctype is b.ctype:
            both = dataclasses.replace(one, item=Integer(a.span.join(b.span), a.ctype))
            return both if both == dataclasses.replace(other, item=both.item) else None
    return one if one == other else None


def inline(kind: Kind) -> Kind:
    """A record as the struct itself, where it might have been a pointer."""
    return dataclasses.replace(kind, inline=True) if isinstance(kind, Record) else kind


def frozen(cls: type) -> bool:
    return bool(cls.__dataclass_params__.frozen)  # type: ignore[attr-defined]


def subclasses(cls: type) -> list[type]:
    # `dataclass(slots=True)` makes a class anew, and the first one lingers until it is collected.
    found: list[type] = cls.__subclasses__()
    return list({(sub.__module__, sub.__qualname__): sub for sub in found}.values())


def concrete(cls: type) -> tuple[type, ...]:
    """The classes that a `cls` can be. For the base of a family, their order is the tag.

    A class with subclasses is left out if it has `abc.ABC` among its direct bases.
    """
    below = tuple(each for sub in subclasses(cls) for each in concrete(sub))
    return below if below and abc.ABC in cls.__bases__ else (cls, *below)


def family(cls: type) -> type | None:
    """The base of the tagged union that `cls` belongs to, if it does."""
    base = next((parent for parent in cls.__mro__[::-1] if dataclasses.is_dataclass(parent)), None)
    return base if base and frozen(base) and base.__subclasses__() else None


def class_error(cls: type, cause: str, field: str = "") -> SourceError:
    """An error at the line that declares `field`, or else the class."""
    lines, first = inspect.getsourcelines(cls)
    start = f"{field}:" if field else "class "
    row = next((row for row, text in enumerate(lines) if text.lstrip().startswith(start)), 0)
    return SourceError(cause, inspect.getfile(cls), first + row, lines[row])


def _mutable(kind: Kind) -> bool:
    if isinstance(kind, Array | Counted):
        return (isinstance(kind, Array) and kind.mutable) or _mutable(kind.item)
    return isinstance(kind, Record) and not frozen(kind.cls)


def _ranged(notes: list[Any]) -> Integer:
    ranges = [note for note in notes if isinstance(note, range)]
    if not ranges:
        return Integer(I16.span, I16)
    if not ranges[-1]:
        raise Unsupported("this range is empty; its second number must be past its last value")
    ends = ranges[-1][0], ranges[-1][-1]
    span = Span(min(ends), max(ends))
    if ctype := ctype_of(span):
        return Integer(span, ctype)
    raise Unsupported(f"a range {span} needs more than 16 bits; split it into two fields")


def _noted(notes: list[Any], name: str) -> int | None:
    found = (getattr(note, name, None) for note in reversed(notes))
    return next((value for value in found if isinstance(value, int)), None)


def _lengths(notes: list[Any]) -> Span:
    most = _noted(notes, "max_length")
    return Span(_noted(notes, "min_length") or 0, 255 if most is None else most).meet(LENGTHS)
