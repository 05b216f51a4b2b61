"""`tuning.yaml`, and the settings that change a preset."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from hero_py.content.document import Document
from hero_py.content.forms import File, Named, Record
from hero_py.content.problems import quoted, refusal, unknown
from hero_py.content.scalars import BYTE, Scalar, Text, keys_of
from hero_py.ruleset import CaveRuleset, Ruleset, Tuning

DEFAULT = "default"
"""The name of the preset that the rules' own defaults make."""


class Presets(NamedTuple):
    """The tunings by name, in small letters, and the one that a game starts with."""

    tunings: dict[str, Tuning]
    default: str


@cache
def tuning_keys(tuning: type | None) -> Mapping[str, Scalar[Any]]:
    """The form of each value of a class of tuning, by its name. A game may have no such class."""
    return keys_of(tuning) if tuning else {}


@cache
def tuning_file(tuning: type | None) -> File:
    """The form of `tuning.yaml`. A preset may leave out any value that has a default."""
    keys = tuning_keys(tuning)
    preset = Record({name: keys[name] for name in _without_default(tuning)}, keys)
    return File(
        "the tuning file", {"presets": Named(preset, "preset", BYTE, 1)}, {"default": Text()}
    )


def default_presets(rules: Ruleset, path: Path) -> Presets:
    """The presets of a game that has no `tuning.yaml` at this path."""
    if lacking := _without_default(rules.tuning):
        raise refusal(f"there is no such file, and the rules give {lacking[0]} no default", path)
    return Presets({DEFAULT: rules.tuning and rules.tuning()}, DEFAULT)


def read_presets(
    document: Document, rules: Ruleset, misspelt: Callable[[str], str | None] = lambda name: None
) -> Presets:
    """Read `tuning.yaml`. `misspelt` says why a name cannot be shown, if it cannot.

    Where every value has a default, those make the first preset, unless the game is one of caves.
    """
    file = tuning_file(rules.tuning).open(document)
    tunings: dict[str, Tuning] = {}
    if not (isinstance(rules, CaveRuleset) or _without_default(rules.tuning)):
        tunings = default_presets(rules, document.path).tunings
    if (presets := file.get("presets")) is not None:
        for name in presets.pairs:
            if not all(letter.isalnum() or letter in " -" for letter in name):
                cause = "is part of a file's name, so it takes only letters, digits, spaces and -"
                presets.complain(name, f"preset {quoted(name)} {cause}")
            elif fault := misspelt(name):
                presets.complain(name, fault)
        names = [*tunings, *presets.pairs]
        if "default" in file and file["default"].casefold() not in names:
            file.complain("default", unknown("preset", file["default"], names))
    document.finish()
    for name, values in file["presets"].items():
        tunings[name] = rules.tuning and rules.tuning(**values)
    return Presets(tunings, file.get("default", next(iter(tunings))).casefold())


def parse_setting(setting: str) -> tuple[str, str]:
    """Split `NAME=VALUE` into its name and the text of its value.

    >>> parse_setting("Gravity = 0.5")
    ('gravity', '0.5')
    """
    name, equals, text = setting.partition("=")
    if not equals:
        raise refusal(f"a setting is NAME=VALUE, not {quoted(setting)}")
    return name.strip().casefold(), text.strip()


def tuned(tuning: Tuning, settings: Mapping[str, str]) -> Tuning:
    """A tuning with some values changed, each given as it would be written."""
    values = {name: setting_value(_class_of(tuning), name, text) for name, text in settings.items()}
    return replace(tuning, **values) if values else tuning


def spelt(tuning: Tuning) -> dict[str, str]:
    """Each value of a tuning, as it would be written."""
    forms = tuning_keys(_class_of(tuning))
    return {name: form.spell(getattr(tuning, name)) for name, form in forms.items()}


def _class_of(tuning: Tuning) -> Any:
    return None if tuning is None else type(tuning)


def _without_default(tuning: type | None) -> list[str]:
    declared = fields(tuning) if tuning else ()
    return [f.name for f in declared if f.default is f.default_factory is MISSING]


def setting_value(tuning: type | None, name: str, text: str) -> object:
    """The value that a setting gives to a class of tuning. Raises ContentError."""
    if not (keys := tuning_keys(tuning)):
        raise refusal(f"this game has no tuning, so {quoted(name)} cannot be set")
    if name not in keys:
        raise refusal(unknown("tuning value", name, keys))
    try:
        return keys[name].parse(text, name)
    except ValueError as error:
        raise refusal(str(error)) from None
