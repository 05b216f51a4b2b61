"""A game's state as a flat row of integers: for snapshots, traces, and comparing with a cartridge.

The row derives from the state's declarations alone. Each integer, flag and enum in it, however
deep within records and lists, is one `Field`, so a field that the rules gain is saved, traced and
compared with no further work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import IntEnum, IntFlag
from functools import reduce
from operator import or_
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from hero_py.kit import Fractional, Length, Memo, i16

Values = tuple[int, ...]
"""A state: one value for each field of its layout."""


@dataclass(frozen=True, slots=True)
class Field:
    """One integer of the state, named by its path: `player.x`, `bodies[2].travel`."""

    name: str
    allowed: range
    fractional: bool = False
    names: type[IntEnum] | None = None
    """The enum whose members name its values, if one does."""
    memo: bool = False
    """Whether it only spares the rules work."""
    holds: Callable[[int], object] = int
    """The type of what the rules keep in it."""

    def complaint(self, value: object) -> str:
        """Say that a value is out of range."""
        span = f"{self.allowed[0]} to {self.allowed[-1]}"
        return f"{self.name} is {value!r}, outside its range of {span}"

    def admits(self, value: object) -> bool:
        """Whether a value is one that the cartridge could hold too."""
        return isinstance(value, int) and self.allowed[0] <= value <= self.allowed[-1]


class DeclarationError(Exception):
    """A field of a dataclass has a type that cannot serve where it stands."""

    def __init__(self, record: type, name: str, cause: str) -> None:
        super().__init__(cause)
        self.record, self.name = record, name


def declarations(record: type) -> dict[str, Any]:
    """The type of each field of a dataclass."""
    hints = get_type_hints(record, include_extras=True)
    return {each.name: hints[each.name] for each in fields(record)}


def is_frozen(hint: Any) -> bool:
    """Whether a type is a frozen dataclass, whose objects lie in ROM."""
    return is_dataclass(hint) and hint.__dataclass_params__.frozen  # type: ignore[union-attr]


def scalar(hint: Any, name: str) -> Field | None:
    """The field that a type makes, if it is an integer, a flag or an enum."""
    base, *marks = get_args(hint) if get_origin(hint) is Annotated else [hint]
    if base is int:
        ranges = [mark for mark in (*get_args(i16), *marks) if isinstance(mark, range)]
        return Field(name, ranges[-1], Fractional in marks, memo=Memo in marks)
    if base is bool:
        return Field(name, range(2), memo=Memo in marks, holds=bool)
    if isinstance(base, type) and issubclass(base, IntFlag):
        return Field(name, range(reduce(or_, map(int, base), 0) + 1), holds=base)
    if isinstance(base, type) and issubclass(base, IntEnum):
        return Field(name, range(min(base), max(base) + 1), names=base, holds=base)
    return None


def state_fields(record: type, path: str = "", fixed: Iterable[str] = ()) -> Iterator[Field]:
    """The integers of a mutable dataclass, but for those under its `fixed` fields."""
    check_defaults(record, required=not path, fixed=fixed)
    for name, hint in declarations(record).items():
        if name not in fixed:
            yield from _fields(hint, f"{path}{name}", record, name)


def check_defaults(record: type, required: bool = False, fixed: Iterable[str] = ()) -> None:
    """Raise DeclarationError if a default lies outside its range, or is `required` and lacking."""
    hints = declarations(record)
    for each in fields(record):
        field = scalar(hints[each.name], each.name)
        if each.default is each.default_factory is MISSING:
            if required and each.name not in fixed:
                cause = f"`{each.name}` needs a default, which is its value at power-on"
                raise DeclarationError(record, each.name, cause)
        elif field and each.default is not MISSING and not field.admits(each.default):
            raise DeclarationError(record, each.name, field.complaint(each.default))


def _fields(hint: Any, path: str, record: type, name: str) -> Iterator[Field]:
    base, *marks = get_args(hint) if get_origin(hint) is Annotated else [hint]
    lengths = [mark.length for mark in marks if isinstance(mark, Length)]
    if field := scalar(hint, path):
        yield field
    elif get_origin(base) is list and lengths:
        for index in range(lengths[0]):
            yield from _fields(get_args(base)[0], f"{path}[{index}]", record, name)
    elif get_origin(base) is list:
        cause = "needs a size: write `Annotated[list[T], Length(n)]`"
        raise DeclarationError(record, name, f"the list `{name}` {cause}")
    elif is_dataclass(base) and not is_frozen(base):
        yield from state_fields(base, f"{path}.")  # type: ignore[arg-type]
    else:
        cause = "the state holds integers, flags, enums, and mutable dataclasses and lists of them"
        advice = "count in fractions of a unit" if base is float else "keep an index in its place"
        raise DeclarationError(record, name, f"`{name}` cannot change in play: {cause}; {advice}")


class _Members(dict[int, object]):
    """The values of a field as its own type. One that the type lacks stays an integer."""

    def __init__(self, holds: Callable[[int], object]) -> None:
        self.holds = holds

    def __missing__(self, value: int) -> object:
        try:
            return self.setdefault(value, self.holds(value))
        except ValueError:
            return value


class Layout:
    """The fields of one game's state, in the order of a snapshot."""

    flatten: Callable[[Any], Values]
    """The row of a live state."""
    unflatten: Callable[[Any, Values], None]
    """Write a row into a live state."""
    in_range: Callable[[Values], bool]
    """Whether every field of a row lies within its declared range."""

    def __init__(self, state: Iterable[Field]) -> None:
        self.fields = tuple(state)
        self.index = {field.name: index for index, field in enumerate(self.fields)}

        # Lockstep and the solver do these on every frame, so each is one straight line of code.
        numbered = list(enumerate(self.fields))
        typed = {f"type{at}": _Members(f.holds) for at, f in numbered if f.holds is not int}
        paths = "".join(f"state.{field.name}, " for field in self.fields)
        casts = "".join(
            f"; state.{field.name} = type{at}[values[{at}]]"
            for at, field in numbered
            if field.holds is not int
        )
        bounds = "".join(
            f"{field.allowed[0]} <= values[{at}] <= {field.allowed[-1]} and "
            for at, field in numbered
        )
        code: dict[str, Any] = dict(typed)
        exec(
            f"def flatten(state): return ({paths})\n"
            f"def unflatten(state, values): ({paths}) = values{casts}\n"
            f"def in_range(values): return {bounds}type(sum(values)) is int",
            code,
        )
        self.flatten, self.unflatten = code["flatten"], code["unflatten"]
        self.in_range = code["in_range"]

    def strays(self, values: Values) -> list[tuple[Field, int]]:
        """The fields that have left their declared range, each with its value."""
        pairs = zip(self.fields, values, strict=True)
        return [(field, value) for field, value in pairs if not field.admits(value)]

    def named(self, values: Values) -> dict[str, int]:
        """A row, by the names of its fields."""
        return dict(zip(self.index, values, strict=True))
