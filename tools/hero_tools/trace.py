"""The state in the words of a trace: flat keys, names for indexes, and numbers as on screen."""

from __future__ import annotations

from collections.abc import Iterator

from hero_py import Machine, record
from hero_py.content import Project
from hero_py.kit.widths import ONE
from hero_py.record import FIELDS, INDEX, Values
from hero_py.rules.state import DIGITS
from hero_tools.errors import RangeError
from hero_tools.playback import Playback

Row = dict[str, int | float | str]

_SCORES = {name: INDEX[f"{name}[0]"] for name in ("score", "high_score")}
_NAMED = [(field.name, field.names) for field in FIELDS if field.names]
_FRACTIONAL = [field.name for field in FIELDS if field.fractional]


def key_of(field: str) -> str:
    """The key under which a row shows a field. A score's digits share one."""
    name = field.partition("[")[0]
    return name if name in _SCORES else field


_KEYS = [key_of(field.name) for field in FIELDS]


def describe(values: Values, project: Project) -> Row:
    """A state by its keys, with fractions as they are. An index that names nothing stays one."""
    numbers = dict(zip(_KEYS, map(int, values), strict=True))
    row: Row = dict(numbers)
    for name, first in _SCORES.items():
        row[name] = int("".join(str(digit) for digit in values[first : first + DIGITS]))
    for name in _FRACTIONAL:
        row[name] = numbers[name] / ONE if numbers[name] % ONE else numbers[name] // ONE
    for name, names in _NAMED:
        if numbers[name] < len(names):
            row[name] = names(numbers[name]).name.lower()
    level, room, preset = numbers["level"], numbers["room"], numbers["preset"]
    if level < len(project.levels) and room < len(project.levels[level].room_names):
        row["room"] = project.levels[level].room_names[room]
    if preset < len(project.presets):
        row["preset"] = list(project.presets)[preset]
    row["level"] = level + 1
    row["first_level"] = numbers["first_level"] + 1
    return row


def rows(playback: Playback, machine: Machine) -> Iterator[Row]:
    """Run a script, and give the state after each frame, in whole units and 1/256 beside them."""
    for frame, controls in enumerate(playback.controls(machine), 1):
        machine.step(controls)
        values = machine.snapshot()
        if not record.in_range(values):
            field, value = record.strays(values)[0]
            raise RangeError(f"frame {frame}: {field.complaint(value)}")
        row = {"frame": frame, **describe(values, playback.project)}
        for name in _FRACTIONAL:
            row[name], row[f"{name}.fraction"] = divmod(values[INDEX[name]], ONE)
        yield row
