"""The state as a flat row of integers: for snapshots, traces and comparing with the cartridge.

All of it derives from the declarations in `rules.state`, so a new field needs nothing here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass
from enum import IntEnum
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from hero_py.kit.widths import Fractional, Memo
from hero_py.rules.state import State

Values = tuple[int, ...]
"""A state: one value for each of FIELDS."""


@dataclass(frozen=True, slots=True)
class Field:
    """One integer of the state, named by its path: `player.x`, `bodies[2].travel`."""

    name: str
    allowed: range
    fractional: bool = False
    names: type[IntEnum] | None = None
    memo: bool = False
    """Whether it only spares the rules work."""

    def complaint(self, value: int) -> str:
        """Say that a value is out of range."""
        span = f"{self.allowed[0]} to {self.allowed[-1]}"
        return f"{self.name} is {value}, outside its range of {span}"


def _fields(hint: Any, path: str) -> Iterator[Field]:
    if get_origin(hint) is Annotated:
        base, bound, *marks = get_args(hint)
        if get_origin(base) is list:
            for index in range(bound.length):
                yield from _fields(get_args(base)[0], f"{path}[{index}]")
        else:
            yield Field(path, bound, Fractional in marks, memo=Memo in marks)
    elif is_dataclass(hint):
        for name, inner in get_type_hints(hint, include_extras=True).items():
            yield from _fields(inner, f"{path}.{name}" if path else name)
    elif issubclass(hint, IntEnum):
        yield Field(path, range(min(hint), max(hint) + 1), names=hint)
    else:
        yield Field(path, range(2))


FIELDS = tuple(_fields(State, ""))
INDEX = {field.name: index for index, field in enumerate(FIELDS)}

# Lockstep and the solver do these on every frame, so each is one straight line of code.
_PATHS = ", ".join(f"state.{field.name}" for field in FIELDS)
_BOUNDS = " and ".join(
    f"{field.allowed[0]} <= values[{index}] <= {field.allowed[-1]}"
    for index, field in enumerate(FIELDS)
)
_compiled: dict[str, Any] = {}
exec(
    f"def flatten(state): return {_PATHS}\n"
    f"def unflatten(state, values): {_PATHS} = values\n"
    f"def in_range(values): return {_BOUNDS}",
    _compiled,
)
flatten: Callable[[State], Values] = _compiled["flatten"]
unflatten: Callable[[State, Values], None] = _compiled["unflatten"]
in_range: Callable[[Values], bool] = _compiled["in_range"]
"""Whether every field lies within its declared range."""


def strays(values: Values) -> list[tuple[Field, int]]:
    """The fields that have left their declared range, each with its value."""
    pairs = zip(FIELDS, values, strict=True)
    return [(field, value) for field, value in pairs if int(value) not in field.allowed]
