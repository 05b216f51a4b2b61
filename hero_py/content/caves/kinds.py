"""The kinds of thing, and their keys in a level file. All of it comes from `rules.hazards`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import MISSING, fields
from enum import IntEnum
from typing import Any, NamedTuple, get_type_hints

from hero_py.content.scalars import Choice, Flag, Number, Scalar
from hero_py.rules.hazards import Miner, Thing


class Kind(NamedTuple):
    """A class of thing, as files know it."""

    name: str
    rule: type[Thing]
    place: str
    """The key of a room under which it stands: `enemies`, `fixtures` or `miner`."""
    keys: dict[str, Scalar[Any]]
    defaults: dict[str, Any]

    @property
    def about(self) -> str:
        """What it does, in the words of its rule."""
        return " ".join((self.rule.__doc__ or "").replace("`", "").split())


def scalar_for(hint: Any) -> Scalar[Any]:
    """The form of a field that the rules declare."""
    if hint is bool:
        return Flag()
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return Choice(hint.__name__.lower(), {member.name.lower(): member for member in hint})
    return Number.declared(hint)


def keys_of(record: type) -> dict[str, Scalar[Any]]:
    """The form of each field of one of the rules' dataclasses."""
    hints = get_type_hints(record, include_extras=True)
    return {field.name: scalar_for(hints[field.name]) for field in fields(record)}


def _leaves(rule: type[Thing]) -> Iterator[type[Thing]]:
    # `slots=True` makes each class twice, and the first lingers until it is collected.
    children = [child for child in rule.__subclasses__() if "__slots__" in vars(child)]
    if not children:
        yield rule
    for child in children:
        yield from _leaves(child)


def _kind(rule: type[Thing]) -> Kind:
    name = re.sub(r"(?<=.)(?=[A-Z])", "_", rule.__name__).lower()
    place = "miner" if rule is Miner else "enemies" if rule.enemy else "fixtures"
    defaults = {f.name: f.default for f in fields(rule) if f.default is not MISSING}
    return Kind(name, rule, place, keys_of(rule), defaults)


KINDS = {kind.name: kind for kind in map(_kind, _leaves(Thing))}
KIND_OF = {kind.rule: kind for kind in KINDS.values()}
