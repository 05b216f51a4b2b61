"""Finding and changing fields of a state, by the names and values that a trace shows."""

from __future__ import annotations

import re
from collections.abc import Iterable

from hero_py.content.problems import quoted
from hero_py.content.scalars import number
from hero_py.kit import ONE
from hero_py.layout import Values
from hero_tools.errors import UsageError
from hero_tools.hooks import Hooks

MOST_NAMED = 256


def fields_within(name: str, paths: Iterable[str]) -> list[str]:
    """The field of that name, or all the fields of the record or list of that name."""
    return [path for path in paths if re.match(rf"{re.escape(name)}($|[.\[])", path)]


def with_field(hooks: Hooks, values: Values, name: str, text: str) -> Values:
    """A state in which a field shows as `text`.

    A game's hooks may show a small field as a name, or count it from 1. They give no way back, so
    each of its values is tried.
    """
    indexes = [at for field, at in hooks.layout.index.items() if hooks.key_of(field) == name]
    if len(indexes) != 1:
        return _with_digits(hooks, values, name, text.strip())
    [index] = indexes
    field, text = hooks.layout.fields[index], text.strip()

    def state(value: int) -> Values:
        return (*values[:index], value, *values[index + 1 :])

    def shown(value: int) -> str:
        return str(hooks.describe(state(value))[name])

    if len(field.allowed) <= MOST_NAMED and not field.fractional:
        found = [value for value in field.allowed if shown(value).casefold() == text.casefold()]
    else:
        try:
            found = [round(number(text, name) * (ONE if field.fractional else 1))]
        except ValueError as error:
            raise UsageError(str(error)) from None
    if not (found and field.admits(found[0])):
        span = f"{shown(field.allowed[0])} to {shown(field.allowed[-1])}"
        raise UsageError(f"{name} cannot be {quoted(text)}; it runs from {span}")
    return state(found[0])


def _with_digits(hooks: Hooks, values: Values, name: str, text: str) -> Values:
    """A state in which a list of digits, such as a score, shows as the number `text`."""
    named = hooks.layout.named(values)
    places = fields_within(name, named)
    if not re.fullmatch(rf"[0-9]{{1,{len(places)}}}", digits := text.replace(",", "")):
        raise UsageError(f"{name} cannot be {quoted(text)}; it runs from 0 to {'9' * len(places)}")
    named.update(zip(places, map(int, digits.zfill(len(places))), strict=True))
    return tuple(named.values())
