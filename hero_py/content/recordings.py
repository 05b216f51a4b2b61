"""The key `recorded` of a script: what a run was made on, and what its player saw and said.

`hero play` and the shared page write it. It changes nothing of how the script plays, and
`hero_tools.recordings` gives it its meaning.
"""

from __future__ import annotations

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from yaml import Node

from hero_py.content.document import Document
from hero_py.content.forms import Built, Fields, ListOf, Named, Record
from hero_py.content.scalars import Flag, Form, Number, Schema, Text

MOST_FIELDS = 2048
MOST_BLOCKS = 10_000
MOST_REMARKS = 1000
MOST_FACTS = 1000

Facts = Mapping[str, Mapping[str, str]]
"""For each topic, such as `tuning`, some values by name."""


class Remark(NamedTuple):
    """A moment that the player marked. The text may be empty."""

    frame: int
    text: str


@dataclass(frozen=True)
class Recorded:
    """All that a recording holds beyond its inputs."""

    made_on: Facts
    fields: tuple[str, ...]
    states: tuple[bytes, ...]
    """Those fields at the start and after each frame, in compressed blocks."""
    remarks: tuple[Remark, ...] = ()
    player: str = ""
    id: str = ""
    """The same in every copy of a run, so that one that is sent twice counts once."""
    continued: bool = False
    """Whether the play went on in another script."""


class Base64(Form[bytes]):
    """Bytes, of any length."""

    def read(self, node: Node, document: Document, label: str) -> bytes:
        try:
            return b64decode(node.value, validate=True)
        except (TypeError, ValueError):
            raise document.complain(node, f"{label} is damaged or cut short") from None

    def schema(self) -> Schema:
        return {"type": "string"}


def _recorded(fields: Fields) -> Recorded:
    facts = {
        topic: {values.written(name): text for name, text in values.items()}
        for topic, values in fields["made_on"].items()
    }
    return Recorded(**{**fields, "made_on": facts})


_REMARK = Built(
    Record({"frame": Number(range(2**31))}, {"text": Text()}),
    lambda fields: Remark(fields["frame"], fields.get("text", "")),
)
RECORDED = Built(
    Record(
        {
            "made_on": Named(Named(Text(), "value", MOST_FACTS), "topic", MOST_FACTS),
            "fields": ListOf(Text(), "a field", MOST_FIELDS),
            "states": ListOf(Base64(), "a block of states", MOST_BLOCKS, 1),
        },
        {
            "remarks": ListOf(_REMARK, "a remark", MOST_REMARKS),
            "player": Text(),
            "id": Text(),
            "continued": Flag(),
        },
    ),
    _recorded,
)


def flow(value: object) -> str:
    """A value as one line of YAML, in which every text stays a text."""
    return json.dumps(value, ensure_ascii=False)


def recorded_lines(recorded: Recorded) -> Iterator[str]:
    """The end of a recording's file."""
    yield "recorded:"
    for key in "id", "player", "continued":
        if value := getattr(recorded, key):
            yield f"  {key}: {flow(value)}"
    if recorded.remarks:
        yield "  remarks:"
    for frame, text in recorded.remarks:
        yield f"    - {flow({'frame': frame, 'text': text} if text else {'frame': frame})}"
    yield "  made_on:"
    yield from (f"    {flow(topic)}: {flow(values)}" for topic, values in recorded.made_on.items())
    yield f"  fields: {flow(recorded.fields)}"
    yield "  states:"
    yield from (f"    - {b64encode(block).decode()}" for block in recorded.states)
