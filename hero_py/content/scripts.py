"""Scripts: where a game starts, and the controls from there on."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from hero_py.content.document import Document, line_of, read_text
from hero_py.content.forms import File, Forms, ListOf, Record
from hero_py.content.presets import parse_setting, setting_value, tuning_keys
from hero_py.content.problems import ContentError, quoted, refusal, unknown
from hero_py.content.recordings import RECORDED, Recorded, flow, recorded_lines
from hero_py.content.scalars import FileName, Number, Scalar, Schema, Text, form_of, number
from hero_py.ruleset import CaveRuleset, Ruleset

MOST_INPUTS = 100_000
MOST_FRAMES = 2_000_000
MOST_LEVELS = 99
MOST_RUNS = 1000
"""In one file. `MOST_FRAMES` holds for all of them together."""
NEXT_RUN = re.compile(r"(?<=[\r\n])---\s+(?=format *:)", re.IGNORECASE)
DIRECTIONS = ("left", "right", "up", "down")
PLAIN = re.compile(r"[A-Za-z][\w./-]*", re.ASCII)


@cache
def control_bits(rules: Ruleset) -> dict[str, int]:
    """The bit of each word that a script may hold. Any game knows `button1` to `button4`."""
    spellings = (*DIRECTIONS, *rules.buttons), (*DIRECTIONS, *Ruleset.buttons)
    return {name: 1 << bit for names in spellings for bit, name in enumerate(names)}


def spell_controls(controls: int, rules: Ruleset) -> str:
    """Controls, in the words of a script."""
    names = enumerate((*DIRECTIONS, *rules.buttons))
    return " ".join(name for bit, name in names if controls >> bit & 1) or "idle"


class Run(NamedTuple):
    """Controls, held for some frames."""

    frames: int
    controls: int

    def spell(self, rules: Ruleset) -> str:
        """Its line in a script."""
        return f"{self.frames} {spell_controls(self.controls, rules)}"


class Change(NamedTuple):
    """A tuning value that changes between two frames, as it is written."""

    name: str
    value: str

    def spell(self, rules: Ruleset) -> str:
        """Its line in a script."""
        return f"set {self.name}={self.value}"


@dataclass(frozen=True)
class Script:
    """A run of the game. With no `level` it starts at power-on."""

    inputs: tuple[Run | Change, ...] = ()
    level: int | Path | None = None
    """A number from 1, or a level's file."""
    preset: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)
    room: str | None = None
    state: Mapping[str, int] = field(default_factory=dict)
    """Values of the state's fields, as the state holds them: fractions count in 1/256."""
    path: Path | None = field(default=None, compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    recorded: Recorded | None = field(default=None, compare=False, repr=False)

    @property
    def frames(self) -> int:
        """How long it lasts."""
        return sum(run.frames for run in self.inputs if isinstance(run, Run))

    def leaves(self, folder: Path) -> bool:
        """Whether its level is a file outside a folder, once links are followed."""
        if not isinstance(self.level, Path):
            return False
        return not Path(os.path.realpath(self.level)).is_relative_to(folder.resolve())

    def error(self, key: str, cause: str) -> ContentError:
        """The error for a key that does not suit the project, such as a level that it lacks."""
        return refusal(cause, self.path, self.lines.get(key))


class Input(Scalar[Run | Change]):
    """`40 up right`, `30 idle` or `set gravity=0.5`."""

    length = Number(range(1, MOST_FRAMES + 1))

    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.controls = rules, control_bits(rules)

    def parse(self, text: str, label: str) -> Run | Change:
        first, *names = text.casefold().split()
        if first == "set":
            try:
                change = Change(*parse_setting(" ".join(names)))
                setting_value(self.rules.tuning, *change)
            except ContentError as error:
                raise ValueError(str(error)) from None
            return change
        if first[0].isalpha() or not names:
            raise ValueError(f"an input is like '40 up right' or '30 idle', not {quoted(text)}")
        controls = 0
        for name in [] if names == ["idle"] else names:
            if name == "idle":
                raise ValueError("'idle' cannot be held with other controls")
            if name not in self.controls:
                raise ValueError(unknown("control", name, [*self.controls, "idle"]))
            controls |= self.controls[name]
        return Run(self.length.parse(first, "the number of frames"), controls)

    def schema(self) -> Schema:
        held = "|".join(self.controls)
        return {"type": "string", "pattern": f"^([0-9]+( +idle|( +({held}))+)|set .+=.+)$"}


class LevelName(Scalar[int | Path]):
    """A level's number, or else its file."""

    def parse(self, text: str, label: str) -> int | Path:
        try:
            number(text, label)
        except ValueError:
            return FileName().parse(text, label)
        return Number(range(1, MOST_LEVELS + 1)).parse(text, label)

    def schema(self) -> Schema:
        return {"type": ["integer", "string"]}


@cache
def _state_forms(rules: Ruleset) -> dict[str, Scalar[Any]]:
    return {each.name.casefold(): form_of(each) for each in rules.layout.fields}


@cache
def script_file(rules: Ruleset) -> File:
    """The form of a script for some rules."""
    place: Forms = {"level": LevelName(), "room": Text()} if isinstance(rules, CaveRuleset) else {}
    return File(
        "a script",
        {"inputs": ListOf(Input(rules), "an input", MOST_INPUTS)},
        {
            **place,
            "preset": Text(),
            "set": Record({}, tuning_keys(rules.tuning)),
            "state": Record({}, _state_forms(rules)),
            "recorded": RECORDED,
        },
    )


def read_runs(rules: Ruleset, path: Path, text: str | None = None) -> list[Script | ContentError]:
    """Each script of a file that may hold several, with `---` between them, or else its error.

    Raises ContentError only if the whole file is of no use.
    """
    text = read_text(path) if text is None else text
    first_inputs = text.find("inputs")
    starts = [0, *(found.start() for found in NEXT_RUN.finditer(text, max(first_inputs, 0)))]
    if len(starts) > MOST_RUNS:
        raise refusal(f"{len(starts):,} runs; the most is {MOST_RUNS:,}", path)
    runs: list[Script | ContentError] = []
    above = 0
    for start, end in pairwise([*starts, len(text)]):
        try:
            script = _read(rules, Document(path, text[start:end]))
            runs.append(replace(script, lines={key: n + above for key, n in script.lines.items()}))
        except ContentError as error:
            moved = (each._replace(line=each.line and each.line + above) for each in error.problems)
            runs.append(ContentError(moved))
        above += text.count("\n", start, end)
    if (frames := sum(run.frames for run in runs if isinstance(run, Script))) > MOST_FRAMES:
        raise refusal(f"{frames:,} frames in all; the most is {MOST_FRAMES:,}", path)
    return runs


def read_script(rules: Ruleset, path: Path, text: str | None = None) -> Script:
    """Read a script for some rules, from `text` if it is given. Raises ContentError."""
    script, *others = read_runs(rules, path, text)
    if others:
        advice = "`hero play --replay FILE --run N --record NEW` saves one of them as a script"
        raise refusal(f"the file holds {len(others) + 1} runs; {advice}", path)
    return usable(script)


def usable(run: Script | ContentError) -> Script:
    """One of the items of `read_runs`. If that is an error, it is raised."""
    if isinstance(run, ContentError):
        raise run
    return run


def _read(rules: Ruleset, document: Document) -> Script:
    fields = script_file(rules).open(document)
    names = {name.casefold(): name for name in rules.layout.index} if "state" in fields else {}
    level = fields.get("level")
    script = Script(
        fields.get("inputs", ()),
        document.path.parent / level if isinstance(level, Path) else level,
        fields["preset"].casefold() if "preset" in fields else None,
        {name: fields["set"].pairs[name][1].value.strip() for name in fields.get("set", ())},
        fields.get("room"),
        {names[key]: int(value) for key, value in fields.get("state", {}).items()},
        document.path,
        {name: line_of(key) for name, (key, _) in fields.pairs.items()},
        fields.get("recorded"),
    )
    if script.room and "level" not in fields.pairs:
        fields.complain("room", "a script with a 'room' needs a 'level'")
    if script.frames > MOST_FRAMES:
        fields.complain("inputs", f"{script.frames:,} frames; the most is {MOST_FRAMES:,}")
    document.finish()
    return script


def _text(text: str) -> str:
    return text if PLAIN.fullmatch(text) else flow(text)


def _level(level: int | Path, folder: Path | None) -> str:
    if isinstance(level, int):
        return str(level)
    path = level.resolve()
    if folder is not None and folder.resolve().anchor == path.anchor:
        path = Path(os.path.relpath(path, folder.resolve()))
    return _text(path.as_posix() if path.suffix or path.is_absolute() else f"./{path.as_posix()}")


def _lines(script: Script, rules: Ruleset, folder: Path | None) -> Iterator[str]:
    yield "format: 1"
    if script.level is not None:
        yield f"level: {_level(script.level, folder)}"
    for key, name in ("preset", script.preset), ("room", script.room):
        if name is not None:
            yield f"{key}: {_text(name)}"
    if script.settings:
        yield "set:"
        yield from (f"  {name}: {text}" for name, text in script.settings.items())
    if script.state:
        yield "state:"
        for name, value in script.state.items():
            yield f"  {name}: {_state_forms(rules)[name.casefold()].spell(value)}"
    yield "inputs:" if script.inputs else "inputs: []"
    yield from (f"  - {step.spell(rules)}" for step in script.inputs)


def dump_script(script: Script, rules: Ruleset, folder: Path | None = None) -> str:
    """A script's text. A level's path is relative to the `folder` it is for, or else absolute.

    What was `recorded` is left out, since it is not true of a script that a tool has changed.
    """
    return "".join(f"{line}\n" for line in _lines(script, rules, folder))


def dump_recording(script: Script, rules: Ruleset, folder: Path | None = None) -> str:
    """The same, with what was `recorded`."""
    lines = recorded_lines(script.recorded) if script.recorded else ()
    return dump_script(script, rules, folder) + "".join(f"{line}\n" for line in lines)
