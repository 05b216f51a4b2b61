"""`tuning.yaml`, and the settings that change a preset."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import MISSING, fields, replace
from typing import NamedTuple, get_type_hints

from hero_py.content.caves.art import Art, lettering_fault
from hero_py.content.caves.outlines import BYTE
from hero_py.content.document import Document
from hero_py.content.forms import File, Named, Record
from hero_py.content.problems import quoted, refusal, unknown
from hero_py.content.scalars import Number, Text
from hero_py.rules.tuning import Tuning

TUNING_KEYS = {
    name: Number.declared(hint)
    for name, hint in get_type_hints(Tuning, include_extras=True).items()
}
_REQUIRED = {it.name: TUNING_KEYS[it.name] for it in fields(Tuning) if it.default is MISSING}
TUNING = File(
    "the tuning file",
    {"presets": Named(Record(_REQUIRED, TUNING_KEYS), "preset", BYTE, least=1)},
    {"default": Text()},
)


class Presets(NamedTuple):
    """The tunings by name, in small letters, and the one that a game starts with."""

    tunings: dict[str, Tuning]
    default: str


def read_presets(document: Document, art: Art | None) -> Presets:
    """Read `tuning.yaml`."""
    fields = TUNING.open(document)
    if (presets := fields.get("presets")) is not None:
        for name in presets.pairs:
            if not all(letter.isalnum() or letter in " -" for letter in name):
                cause = "is part of a file's name, so it takes only letters, digits, spaces and -"
                presets.complain(name, f"preset {quoted(name)} {cause}")
            elif fault := lettering_fault(name, art):
                presets.complain(name, fault)
        if "default" in fields and fields["default"].casefold() not in presets.pairs:
            fields.complain("default", unknown("preset", fields["default"], presets.pairs))
    document.finish()
    tunings = {name: Tuning(**values) for name, values in fields["presets"].items()}
    return Presets(tunings, fields.get("default", next(iter(tunings))).casefold())


def _value(name: str, text: str) -> int:
    if name not in TUNING_KEYS:
        raise refusal(unknown("tuning value", name, TUNING_KEYS))
    try:
        return TUNING_KEYS[name].parse(text, name)
    except ValueError as error:
        raise refusal(str(error)) from None


def parse_setting(setting: str) -> tuple[str, str]:
    """Check `NAME=VALUE`, and give its name and the text of its value.

    >>> parse_setting("Gravity = 0.5")
    ('gravity', '0.5')
    """
    name, equals, text = setting.partition("=")
    if not equals:
        raise refusal(f"a setting is NAME=VALUE, not {quoted(setting)}")
    name, text = name.strip().casefold(), text.strip()
    _value(name, text)
    return name, text


def tuned(tuning: Tuning, settings: Mapping[str, str]) -> Tuning:
    """A tuning with some values changed, each given as it would be written."""
    return replace(tuning, **{name: _value(name, text) for name, text in settings.items()})
