"""A YAML text as plain data, and as nodes that know where they are written.

The loader's nodes will not do for editing: there an alias is its anchor, and has no place.
Scalars stay texts, as they do in the loader, and a missing value is None.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from hero_py.content.document import MOST_VALUES, NOTHING, Document, without_idle_tabs
from hero_py.content.problems import refusal
from hero_py.content.scalars import number

BOM = "\ufeff"
MERGE = "<<"


class Key(str):
    """A mapping's key. It is its text with the case folded, and remembers how it is `written`."""

    written: str

    def __new__(cls, written: str) -> Key:
        key = super().__new__(cls, written.strip().casefold())
        key.written = written.strip()
        return key


@dataclass(eq=False, slots=True)
class Node:
    """A value and its span. A mapping's `children` are its keys and values in turn."""

    start: int
    end: int
    value: Any = None
    anchor: str | None = None
    flow: bool = True
    children: list[Node] = field(default_factory=list)
    target: Node | None = None
    """What it is an alias of."""
    size: int = 1

    def pairs(self) -> list[tuple[Node, Node]]:
        """A mapping's keys and values, as they are written."""
        children = self.children if isinstance(self.value, dict) else []
        return list(zip(children[::2], children[1::2], strict=True))

    def walk(self) -> Iterator[Node]:
        """It, and all that is written within it."""
        yield self
        for child in self.children:
            yield from child.walk()


@lru_cache(maxsize=3)
def parse(text: str, path: Path) -> Node:
    """The tree of a text with no BOM. Raises ContentError unless it is YAML within the limits."""
    Document(path, text)
    anchors: dict[str, Node] = {}
    stack = [Node(0, 0)]
    for event in yaml.parse(without_idle_tabs(text), yaml.CSafeLoader):
        assert event.start_mark and event.end_mark
        node = Node(event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.ScalarEvent):
            blank = not event.style and event.value in NOTHING
            node.value, node.anchor = None if blank else event.value.strip(), event.anchor
        elif isinstance(event, yaml.CollectionStartEvent):
            node.value = [] if isinstance(event, yaml.SequenceStartEvent) else {}
            node.anchor, node.flow = event.anchor, bool(event.flow_style)
            stack.append(node)
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            node = _closed(stack.pop(), node.end)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise refusal("an alias lies within its own anchor", path)
            target = node.target = anchors[event.anchor]
            node.value, node.size = target.value, target.size
        else:
            continue
        if node.size > MOST_VALUES:
            raise refusal(f"aliases expand to more than {MOST_VALUES:,} values", path)
        if node.anchor:
            anchors[node.anchor] = node
        stack[-1].children.append(node)
    return stack[0].children[0]


def _closed(node: Node, end: int) -> Node:
    node.end = end if node.flow else node.children[-1].end
    node.size += sum(child.size for child in node.children)
    node.value = collected(node, [child.value for child in node.children])
    return node


def collected(node: Node, values: list[Any]) -> Any:
    """The value of a list or a mapping whose children have these values."""
    if isinstance(node.value, list):
        return values
    result: dict[str, Any] = {}
    for key, value in zip(node.children[::2], values[1::2], strict=True):
        result.setdefault(key_of(key), value)
    for name, value in inherited(result.pop(MERGE, None)).items():
        result.setdefault(name, value)
    return result


def key_of(node: Node) -> Key:
    """A node as a key. `null` may name a room, so no key is missing."""
    return Key("null" if node.value is None else str(node.value))


def inherited(merged: Any) -> dict[str, Any]:
    """What the value of a `<<` brings to its mapping."""
    bases = merged if isinstance(merged, list) else [merged]
    return {key: value for base in reversed(bases) for key, value in mapping(base).items()}


def thawed(value: Any) -> Any:
    """A copy to change, in which no two places share a list or a mapping."""
    if isinstance(value, dict):
        return {key: thawed(each) for key, each in value.items()}
    return [thawed(each) for each in value] if isinstance(value, list) else value


def mapping(value: Any, *steps: str) -> dict[str, Any]:
    """The mapping at a path of keys, or an empty one if the file has something else there."""
    for step in steps:
        value = mapping(value).get(step)
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    """A list, or an empty one if the file has something else."""
    return value if isinstance(value, list) else []


def branch(parent: dict[str, Any], key: str) -> dict[str, Any]:
    """The mapping under a key, to change. It is made if need be."""
    child = parent[key] = mapping(parent, key)
    return child


def numeric(value: Any) -> float | None:
    """A value as a number, if it is one."""
    try:
        return number(value, "") if isinstance(value, str) else value + 0
    except (ValueError, TypeError):
        return None


def written(key: str) -> str:
    """A key in its own letter case."""
    return key.written if isinstance(key, Key) else key
