"""The C version's project file, read and checked.

JSON is YAML, so the file is read by the forms that read ours, and has their limits and their
leniency. An error gives its line, and the level and room that it lies in.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from yaml import MappingNode, Node

from hero_py.content.document import Document, Rejected, is_blank, read_text
from hero_py.content.forms import Fields, Forms, ListOf, Record
from hero_py.content.problems import ContentError, quoted, refusal, unknown
from hero_py.content.scalars import BYTE, Choice, Flag, Form, Number, Schema, T
from hero_py.content.scripts import MOST_LEVELS
from hero_py.content.sprites import PointForm
from hero_py.rules.atlas import MOST_ROOMS
from hero_tools.caves.importer.changes import Changes

EXITS = {"left": "exit_left", "right": "exit_right", "up": "exit_top", "down": "exit_bottom"}
"""Its key for each of our exits."""
ROWS = 3
ROW_HEIGHT = 30
_SURROGATE = re.compile(r"(?<!\\)((?:\\\\)*)\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE)
"""Half of a character such as an emoji, as JSON may write it and YAML may not."""


class _Name(Form[str]):
    """Any text, even an empty one."""

    def read(self, node: Node, document: Document, label: str) -> str:
        return document.scalar(node, label) if str(node.value).strip() else ""

    def schema(self) -> Schema:
        return {"type": "string"}


class _Object(Record):
    """A JSON object. Null stands for a missing key, and a key that we do not know is listed."""

    def __init__(self, changes: Changes, required: Forms, optional: Forms | None = None) -> None:
        super().__init__(required, optional)
        self.changes = changes

    def fill(self, fields: Fields, label: str) -> Fields:
        for key, (_, value) in list(fields.pairs.items()):
            if key not in self.forms and not is_blank(value):
                self.changes.add(self._left_out(fields.written(key)))
            if key not in self.forms or is_blank(value):
                del fields.pairs[key]
        return super().fill(fields, label)

    def _left_out(self, key: str) -> str:
        if key.casefold() == "bg_image":
            return "Tracing images (bg_image) were left out"
        hint = unknown("key", key, self.forms).partition("; did")
        return f"The key {quoted(key)} is not known, and was left out" + (
            f" (did{hint[2]})" if hint[1] else ""
        )


class _Numbered(ListOf[T]):
    """A list whose problems say which item they lie in: `level 2, room 3: ...`."""

    def __init__(self, item: Form[T], noun: str, most: int, least: int = 0, first: int = 1) -> None:
        super().__init__(item, noun, most, least)
        self.first = first

    def read(self, node: Node, document: Document, label: str) -> tuple[T, ...]:
        nodes = document.items(node, label)
        if not self.least <= len(nodes) <= self.most:
            cause = f"there must be {self.least} to {self.most} {self.noun}s, not {len(nodes):,}"
            raise document.complain(node, cause)
        items = []
        for number, each in enumerate(nodes, self.first):
            before = len(document.problems)
            try:
                items.append(self.item.read(each, document, f"the {self.noun}"))
            except Rejected:
                pass
            finally:
                place = f"{self.noun} {_own_number(each) or number}"
                for at, problem in enumerate(document.problems[before:], before):
                    joint = ", " if problem.cause.startswith("room ") else ": "
                    document.problems[at] = problem._replace(cause=place + joint + problem.cause)
        return tuple(items)


def _own_number(node: Node) -> str | None:
    """The `number` that a room gives itself, if that is one."""
    pairs = node.value if isinstance(node, MappingNode) else ()
    numbers = (str(value.value) for key, value in pairs if key.value == "number")
    return next((text for text in numbers if re.fullmatch(r"[1-9]\d{0,2}", text)), None)


def _project_form(changes: Changes) -> Record:
    byte, size, index = Number(range(-128, 128)), Number(range(1, 256)), Number(range(256))
    place = {"x": byte, "y": byte}
    kinds = Choice("type", {kind: kind for kind in ("bat", "spider", "snake")})
    wall = _Object(changes, {**place, "w": size, "h": size}, {"destroyable": Flag()})
    room = _Object(
        changes,
        {"rows": ListOf(index, "a row", ROWS, least=ROWS)},
        {
            "number": size,
            "name": _Name(),
            **dict.fromkeys(EXITS.values(), size),
            "walls": ListOf(wall, "a wall", BYTE),
            "enemies": ListOf(
                _Object(changes, place, {"type": kinds, "vx": byte}), "an enemy", BYTE
            ),
            "miner": _Object(changes, place),
            "player_start": _Object(changes, place),
            "has_lava": Flag(),
        },
    )
    level = _Object(changes, {"rooms": _Numbered(room, "room", MOST_ROOMS, 1)}, {"name": _Name()})
    line = ListOf(PointForm(byte, Number(range(ROW_HEIGHT + 1))), "a point", BYTE + 1)
    row = _Object(changes, {}, {"name": _Name(), "cave_lines": ListOf(line, "a polyline", BYTE)})
    frame = _Object(changes, {}, {"points": ListOf(PointForm(byte, byte), "a point", BYTE + 1)})
    sprite = _Object(changes, {"name": _Name()}, {"frames": ListOf(frame, "a frame", 32)})
    return _Object(
        changes,
        {
            "levels": _Numbered(level, "level", MOST_LEVELS, 1),
            "row_types": _Numbered(row, "row type", BYTE + 1, first=0),
        },
        {"sprites": _Numbered(sprite, "sprite", BYTE)},
    )


def read_source(path: Path, changes: Changes) -> Fields:
    """The project, with a `number` in every room. Raises ContentError."""
    text = _SURROGATE.sub(r"\1?", read_text(path))
    if text.strip() and not text.lstrip().startswith("{"):
        raise refusal("this is not a project of the C version, which is a JSON object", path, 1)
    try:
        document = Document(path, text)
    except ContentError as error:
        renamed = (
            each._replace(cause=each.cause.replace("YAML", "JSON")) for each in error.problems
        )
        raise ContentError(renamed) from None
    try:
        project = _project_form(changes).read(document.root, document, "the project")
    except Rejected:
        document.finish()
        raise
    document.finish()
    for index, row in enumerate(project["row_types"]):
        if (strokes := sum(len(line[1:]) for line in row.get("cave_lines", ()))) > BYTE:
            row.complain("cave_lines", f"row type {index}: {strokes} strokes; the most is {BYTE}")
    for number, level in enumerate(project["levels"], 1):
        _check_references(number, level["rooms"], len(project["row_types"]))
    document.finish()
    return project


def _check_references(level: int, rooms: tuple[Any, ...], row_types: int) -> None:
    numbers = [room.setdefault("number", index) for index, room in enumerate(rooms, 1)]
    for index, room in enumerate(rooms):
        place = f"level {level}, room {room['number']}"
        if room["number"] in numbers[:index]:
            room.complain("number", f"{place}: an earlier room has this number too")
        for row in room["rows"]:
            if row >= row_types:
                cause = f"there is no row type {row}; the file has {row_types}, counted from 0"
                room.complain("rows", f"{place}: {cause}")
        for key in EXITS.values():
            if key in room and room[key] not in numbers:
                room.complain(key, f"{place}: {key} leads to room {room[key]}, and there is none")
