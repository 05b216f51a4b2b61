"""Changed data as the least change of a text: all that is not changed stays as it was written.

A change at an anchor reaches its aliases, as its author meant. A change at an alias gives that
place its own copy, and so does the loss of its anchor.

The old tree and the new data are walked together. Where they differ, mappings are aligned by key
and lists by their longest common runs, and each difference becomes a splice: a range of the text
and what replaces it. To check the result it is parsed again, with each alias that remains given
the value that it had before. That must be exactly the data that was asked for.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from hero_py.content.editing import spelling
from hero_py.content.editing.tree import (
    BOM,
    MERGE,
    Node,
    collected,
    inherited,
    key_of,
    numeric,
    parse,
    written,
)
from hero_py.content.problems import ContentError, refusal

LINE_BREAK = re.compile(r"\r\n|\r|\n")
TO_DASH = re.compile(r"(?:\s|#[^\r\n]*|&\S+)*")
TO_COLON = re.compile(r"[ \t]*:?")

Wanted = tuple[str | None, Any]
"""A key and its value, or with no key an item."""


class Entry(NamedTuple):
    """A written item, from its dash if it has one, or a written key with its value."""

    start: int
    key: Node | None
    node: Node


def newline_of(text: str) -> str:
    """The line ending that a text uses."""
    found = LINE_BREAK.search(text)
    return found[0] if found else "\n"


def typed(text: str) -> str:
    """A text as a text box holds it: with no BOM, and one kind of line ending."""
    return LINE_BREAK.sub("\n", text.removeprefix(BOM))


def retyped(old: str, new: str) -> str:
    """A text box's text, with the BOM and the line ending of the text that it replaces."""
    return BOM * old.startswith(BOM) + new.replace("\n", newline_of(old))


def rewrite(text: str, data: Any, path: Path) -> str:
    """The text, changed to say `data`, but that aliases follow their anchors."""
    body, newline = text.removeprefix(BOM), newline_of(text)
    ending = "" if body.endswith(("\n", "\r")) else newline
    root, splicer = parse(body + ending, path), _Splicer(body + ending, newline)
    changed = splicer.run(root, data).removesuffix(ending)
    if not _says(changed, data, splicer.aliases, path):
        raise refusal("it is laid out in a way that needs this change made as text", path)
    return text[: len(text) - len(body)] + changed


def rewrite_exactly(text: str, data: Any, path: Path) -> str:
    """The text, changed to say `data`. An alias whose anchor changes gets its old value."""
    while not same(parse(text.removeprefix(BOM), path).value, data):
        text = rewrite(text, data, path)
    return text


def _says(text: str, data: Any, aliases: list[Node], path: Path) -> bool:
    """Whether a text has just these aliases, and says `data` if they keep their old values."""

    def value(node: Node, old: Iterator[Node]) -> Any:
        if node.target:
            return next(old).value
        values = [value(child, old) for child in node.children]
        return collected(node, values) if values else node.value

    def anchors(nodes: Iterable[Node]) -> list[str | None]:
        return [node.target.anchor for node in nodes if node.target]

    try:
        root = parse(text, path)
    except ContentError:
        return False
    if not aliases and "*" not in text:
        return same(root.value, data)
    return anchors(root.walk()) == anchors(aliases) and same(value(root, iter(aliases)), data)


def same(old: Any, new: Any) -> bool:
    """Whether what is written already says this, as `010` says ten."""
    if isinstance(new, dict | list) and not (new or old):
        return True
    if isinstance(new, dict):
        keys = isinstance(old, dict) and set(map(written, old)) == set(map(written, new))
        return keys and all(same(old[key], value) for key, value in new.items())
    if isinstance(new, list):
        alike = isinstance(old, list) and len(old) == len(new)
        return alike and (old == new or all(map(same, old, new)))
    if isinstance(new, bool):
        return bool(old == spelling.flow(new))
    return bool(old == new or (isinstance(new, int | float) and numeric(old) == new))


def _in_place(old: list[Any], new: list[Any]) -> bool:
    """Whether each item is the one that stood there, though it may now equal what another was.

    Only names change places; figures and points are moved.
    """
    return len(old) == len(new) and not all(isinstance(each, str) for each in new)


def _fingerprint(value: Any) -> Hashable:
    """Equal for values that are most likely the same one."""
    if isinstance(value, dict):
        return frozenset((key, _fingerprint(each)) for key, each in value.items())
    if isinstance(value, list):
        return tuple(map(_fingerprint, value))
    return value if (number := numeric(value)) is None else number


class _Splicer:
    """Gathers the splices of one change. The text ends with a line break."""

    def __init__(self, text: str, newline: str) -> None:
        self.text, self.newline = text, newline
        self.splices: list[tuple[int, int, str]] = []
        self.gone: set[Node] = set()
        self.aliases: list[Node] = []
        """The aliases that remain, in order."""

    def run(self, root: Node, data: Any) -> str:
        self.patch(Entry(0, None, root), data, flow=True)
        nodes = root.walk() if "*" in self.text else ()
        for alias in (node for node in nodes if node.target and node not in self.gone):
            if alias.target in self.gone:
                self.splices.append((alias.start, alias.end, spelling.flow(alias.value)))
            else:
                self.aliases.append(alias)
        pieces: list[str] = []
        at = 0
        for start, end, text in sorted(self.splices, key=lambda splice: splice[:2]):
            pieces += self.text[at:start], text
            at = end
        return "".join(pieces) + self.text[at:]

    def patch(self, entry: Entry, new: Any, flow: bool) -> None:
        node = entry.node
        if same(node.value, new):
            return
        if not (node.children and new and type(new) is type(node.value)):
            self.replace(entry, new, flow)
        elif isinstance(new, list) and _in_place(node.value, new):
            for item, value in zip(self.items(node), new, strict=True):
                self.patch(item, value, node.flow)
        elif isinstance(new, list):
            wanted: list[Wanted] = [(None, each) for each in new]
            then, now = list(map(_fingerprint, node.value)), list(map(_fingerprint, new))
            self.align(node, self.items(node), wanted, then, now)
        else:
            entries = [Entry(key.start, key, value) for key, value in node.pairs()]
            wanted = _own_entries(node, new)
            then = [key_of(key) for key, _ in node.pairs()]
            self.align(node, entries, wanted, then, [key for key, _ in wanted])

    def items(self, node: Node) -> list[Entry]:
        if node.flow:
            return [Entry(child.start, None, child) for child in node.children]
        gaps = [node.start, *(child.end for child in node.children)]
        pairs = zip(gaps, node.children, strict=False)
        return [Entry(self.skip(TO_DASH, gap), None, child) for gap, child in pairs]

    def align(
        self,
        node: Node,
        entries: list[Entry],
        wanted: list[Wanted],
        then: list[Hashable],
        now: list[Hashable],
    ) -> None:
        """Patch the entries that stay, remove those that go, and insert those that come."""
        steps = SequenceMatcher(None, then, now, autojunk=False).get_opcodes()
        left = {
            then[i]: entries[i] for tag, a, b, *_ in steps if tag == "delete" for i in range(a, b)
        }
        for _, first, last, start, stop in steps:
            kept = min(last - first, stop - start)
            for entry, (key, value) in zip(entries[first:last], wanted[start:stop], strict=False):
                if entry.key and key is not None and written(key) != key_of(entry.key).written:
                    self.splices.append((entry.start, entry.key.end, spelling.flow(written(key))))
                self.patch(entry, value, node.flow)
            if first + kept < last:
                self.remove(node, entries, first + kept, last)
            for index in range(start + kept, stop):
                self.insert(node, entries, first + kept, wanted[index], left.get(now[index]))

    def replace(self, entry: Entry, new: Any, flow: bool) -> None:
        node = entry.node
        self.gone.update(each for each in node.walk() if each is not node or not node.anchor)
        anchor = f" &{node.anchor}" if node.anchor else ""
        after_key = self.skip(TO_COLON, entry.key.end) if entry.key else node.start
        quote = self.text[node.start : node.start + 1]
        if quote in ("'", '"') and spelling.PLAIN.fullmatch(plain := spelling.flow(new)):
            self.splices.append((node.start, node.end, quote + plain + quote))
        elif entry.key and not flow and spelling.is_tall(new):
            lines = spelling.block(new, self.column(entry.start) + 2)
            self.splices.append((after_key, node.end, anchor))
            self.add_lines(self.line_end(node.end), lines)
        elif node.start == node.end or (entry.key and not node.flow):
            self.splices.append((after_key, node.end, f"{anchor} {spelling.flow(new)}"))
        else:
            self.splices.append((node.start, node.end, f"{anchor} {spelling.flow(new)}".lstrip()))

    def remove(self, node: Node, entries: list[Entry], first: int, last: int) -> None:
        for entry in entries[first:last]:
            self.gone.update(entry.node.walk())
        if node.flow:
            self.remove_flow(entries, first, last)
        elif not self.opens_line(entries[first].start):
            self.splices.append((entries[first].start, entries[last].start, ""))
        else:
            for start, _, value in entries[first:last]:
                self.splices.append((start - self.column(start), self.line_end(value.end), ""))

    def remove_flow(self, entries: list[Entry], first: int, last: int) -> None:
        """Of the gaps round them one stays, a line break if there is one. Comments all stay."""
        self.splices += [(start, value.end, "") for start, _, value in entries[first:last]]
        gaps = [(a.node.end, b.start) for a, b in pairwise(entries[max(first - 1, 0) : last + 1])]
        if first > 0 and last < len(entries):
            gaps.remove(max(gaps, key=lambda gap: bool(LINE_BREAK.search(self.text, *gap))))
        for start, end in gaps:
            gap = self.text[start:end]
            rest = re.sub(r"(#[^\r\n]*)|,", r"\1", gap) if "#" in gap else ""
            self.splices.append((start, end, rest))

    def insert(
        self, node: Node, entries: list[Entry], index: int, new: Wanted, moved: Entry | None
    ) -> None:
        first = entries[0].start
        if node.flow:
            at, text = entries[index - 1].node.end if index else first, spelling.flow_entry(*new)
            self.splices.append((at, at, f", {text}" if index else f"{text}, "))
            return
        indent = self.column(first)
        lines = spelling.block_entry(*new, indent)
        plain = moved and not (moved.node.target or moved.node.anchor)
        if moved and plain and moved.node.value == new[1] and isinstance(new[1], str):
            text = self.text[moved.start : self.line_end(moved.node.end)]  # with its comment
            lines = [" " * indent + text.rstrip("\r\n")]
        if index:
            self.add_lines(self.line_end(entries[index - 1].node.end), lines)
        else:
            self.splices.append((first, first, self.newline.join([*lines, " " * indent])[indent:]))

    def add_lines(self, at: int, lines: list[str]) -> None:
        self.splices.append((at, at, "".join(line + self.newline for line in lines)))

    def skip(self, pattern: re.Pattern[str], at: int) -> int:
        found = pattern.match(self.text, at)
        return found.end() if found else at

    def column(self, at: int) -> int:
        return at - 1 - max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at))

    def opens_line(self, at: int) -> bool:
        return not self.text[at - self.column(at) : at].strip()

    def line_end(self, at: int) -> int:
        """Just past the break of the line on which a value ends."""
        found = LINE_BREAK.search(self.text, at - 1)
        return found.end() if found else len(self.text)


def _own_entries(node: Node, new: dict[str, Any]) -> list[Wanted]:
    """What a mapping must write. Its `<<` stays while it serves, and a duplicate key is let be."""
    pairs = [(key_of(key), value.value) for key, value in node.pairs()]
    keys = [key for key, _ in pairs]
    given = inherited(dict(pairs).get(MERGE))
    merging = given.keys() <= new.keys()
    wanted: list[Wanted] = [
        (key, value)
        for key, value in new.items()
        if key in keys or not (merging and key in given and same(given[key], value))
    ]
    for index, (key, value) in enumerate(pairs):
        if merging if key == MERGE else key in keys[:index]:
            wanted.insert(index, (key, value))
    return wanted
