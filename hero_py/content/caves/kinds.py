"""The kinds of thing, and their keys in a level file. All of it comes from the rules' classes."""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Iterator
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, NamedTuple

from hero_py.content.scalars import Scalar, keys_of
from hero_py.rules.hazards import Thing
from hero_py.ruleset import SHIPPED_RULES, CaveRuleset, cave_rules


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


def kind_of(rule: type[Thing]) -> Kind:
    """What files know of a class of thing."""
    if rule not in _KINDS:
        name = re.sub(r"(?<=.)(?=[A-Z])", "_", rule.__name__).lower()
        place = "miner" if name == "miner" else "enemies" if rule.enemy else "fixtures"
        defaults = {f.name: f.default for f in fields(rule) if f.default is not MISSING}
        _KINDS[rule] = Kind(name, rule, place, keys_of(rule), defaults)
    return _KINDS[rule]


_KINDS: dict[type, Kind] = {}


@cache
def kinds_of(rules: CaveRuleset) -> dict[str, Kind]:
    """Every kind that some rules declare, by its name."""
    return {kind.name: kind for kind in map(kind_of, _concrete(rules["hazards.Thing"]))}


def shipped_kinds() -> list[str]:
    """The names of the kinds that come with the kit."""
    kinds = kinds_of(cave_rules()).values()
    return [kind.name for kind in kinds if kind.rule.__module__.startswith(SHIPPED_RULES)]


def is_a(thing: Thing, name: str) -> bool:
    """Whether a thing is of a class of its own rules, such as `Raft`, or of one that extends it."""
    return isinstance(thing, cave_rules(thing)[f"hazards.{name}"])


def _concrete(rule: type[Thing]) -> Iterator[type[Thing]]:
    """A class and all that extend it, but those that name `ABC` among their bases."""
    if ABC not in rule.__bases__:
        yield rule
    # `slots=True` makes each class twice, and the first lingers until it is collected.
    for child in {
        (each.__module__, each.__qualname__): each for each in rule.__subclasses__()
    }.values():
        yield from _concrete(child)
