"""The forms of lists, mappings and whole files.

A bad value is noted and left out, and reading goes on, so that one pass finds all of a file's
problems. Nothing that was read from a file with a problem leaves this package.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from yaml import Node

from hero_py.content.document import Document, Pairs, Rejected, line_of
from hero_py.content.problems import refusal, unknown
from hero_py.content.scalars import Form, Number, Schema, T, Text

FORMAT = 1
Forms = Mapping[str, Form[Any]]


class ListOf(Form[tuple[T, ...]]):
    """From `least` to `most` items of one form."""

    def __init__(self, item: Form[T], noun: str, most: int, least: int = 0) -> None:
        self.item, self.noun, self.most, self.least = item, noun, most, least

    def read(self, node: Node, document: Document, label: str) -> tuple[T, ...]:
        nodes = document.items(node, label)
        if len(nodes) > self.most:
            cause = f"{label} has {len(nodes):,} items; the most is {self.most:,}"
            document.complain(nodes[self.most], cause)
        if len(nodes) < self.least:
            raise document.complain(node, f"{label} needs {self.least} or more items")
        items = []
        for item in nodes[: self.most]:
            try:
                items.append(self.item.read(item, document, self.noun))
            except Rejected:
                continue
        if len(items) < self.least:
            raise Rejected
        return tuple(items)

    def schema(self) -> Schema:
        counts = {"minItems": self.least, "maxItems": self.most}
        return {"type": "array", "items": self.item.schema(), **counts}


class Fields(dict[str, Any]):
    """The good values of a mapping, by folded key, and the nodes of all that it holds."""

    def __init__(self, document: Document, node: Node, pairs: Pairs) -> None:
        self.document, self.node, self.pairs = document, node, pairs

    def written(self, key: str) -> str:
        """A key in the letter case that it has in the file."""
        return str(self.pairs[key][0].value).strip()

    def complain(self, key: str, cause: str) -> Rejected:
        """Note a problem on a key's line, or on the mapping's if it lacks the key."""
        return self.document.complain(self.pairs[key][0] if key in self.pairs else self.node, cause)


class Record(Form[Fields]):
    """A mapping with fixed keys. Unless `partial`, it is of no use without its required ones."""

    def __init__(
        self, required: Forms, optional: Forms | None = None, partial: bool = False
    ) -> None:
        self.required, self.partial = required, partial
        self.forms = {**required, **(optional or {})}

    def read(self, node: Node, document: Document, label: str) -> Fields:
        return self.fill(Fields(document, node, document.pairs(node, label)), label)

    def fill(self, fields: Fields, label: str) -> Fields:
        """Read the values of a mapping whose keys are known."""
        hints = ""
        for key, (_, value) in fields.pairs.items():
            if key not in self.forms:
                hint = unknown("key", fields.written(key), self.forms)
                hints += hint
                fields.complain(key, hint)
                continue
            try:
                fields[key] = self.forms[key].read(value, fields.document, key)
            except Rejected:
                continue
        if lacking := [key for key in self.required if key not in fields]:
            absent = [k for k in lacking if k not in fields.pairs and f"mean {k!r}" not in hints]
            if absent:
                fields.complain("", f"{label} lacks {', '.join(map(repr, absent))}")
            if not self.partial:
                raise Rejected
        return fields

    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": {key: form.schema() for key, form in self.forms.items()},
            "required": list(self.required),
            "additionalProperties": False,
        }


class Named(Form[Fields]):
    """A mapping from names of the user's choice to values of one form."""

    def __init__(self, value: Form[Any], noun: str, most: int, least: int = 0) -> None:
        self.value, self.noun, self.most, self.least = value, noun, most, least

    def read(self, node: Node, document: Document, label: str) -> Fields:
        fields = Fields(document, node, document.pairs(node, label))
        if len(fields.pairs) < self.least:
            raise document.complain(node, f"{label} needs {self.least} or more {self.noun}s")
        for count, (key, (name, value)) in enumerate(fields.pairs.items()):
            if count == self.most:
                fields.complain(key, f"{len(fields.pairs)} {self.noun}s; the most is {self.most}")
                break
            with suppress(Rejected):
                written = Text().read(name, document, f"the name of a {self.noun}")
                fields[key] = self.value.read(value, document, f"{self.noun} {written!r}")
        return fields

    def schema(self) -> Schema:
        counts = {"minProperties": self.least, "maxProperties": self.most}
        return {"type": "object", "additionalProperties": self.value.schema(), **counts}


class Built(Form[T]):
    """What a function makes of a record's fields. It may complain of them."""

    def __init__(self, record: Record, build: Callable[[Fields], T]) -> None:
        self.record, self.build = record, build

    def read(self, node: Node, document: Document, label: str) -> T:
        return self.build(self.record.read(node, document, label))

    def schema(self) -> Schema:
        return self.record.schema()


class File(Record):
    """A whole file: a record with a `format`."""

    def __init__(self, what: str, required: Forms, optional: Forms | None = None) -> None:
        super().__init__({"format": Number(range(1, FORMAT + 1)), **required}, optional, True)
        self.what = what

    def open(self, document: Document) -> Fields:
        """The good values. Of a newer format nothing is read: its keys may mean other things."""
        try:
            fields = Fields(document, document.root, document.pairs(document.root, self.what))
        except Rejected:
            document.finish()
            raise
        if "format" in fields.pairs:
            node = fields.pairs["format"][1]
            with suppress(ValueError):
                if (version := Number(range(2**31)).parse(_text(node), "format")) > FORMAT:
                    cause = f"format {version} is newer than this program, which reads {FORMAT}"
                    raise refusal(f"{cause}; upgrade it", document.path, line_of(node))
        return self.fill(fields, self.what)


def _text(node: Node) -> str:
    return node.value if isinstance(node.value, str) else ""
