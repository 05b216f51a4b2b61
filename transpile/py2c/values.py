"""What an expression can stand for while it is translated, and what is known at a point."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from transpile.py2c.kinds import Kind, covering
from transpile.py2c.numbers import NOTHING, PRIMARY, UNARY, Number, Term
from transpile.py2c.spans import Span


@dataclass(frozen=True, slots=True)
class Thing:
    """A record, sequence, text or foreign object: C for a pointer to it, or for the struct."""

    kind: Kind
    text: str
    direct: bool = False
    """Whether `text` is the struct itself."""
    reads: frozenset[str] = NOTHING
    """What its address depends on."""
    writes: frozenset[str] = NOTHING
    rank: int = PRIMARY

    @property
    def pointer(self) -> Term:
        return Term(f"&{self.text}", UNARY) if self.direct else Term(self.text, self.rank)

    @property
    def base(self) -> str:
        """The text, ready for a suffix."""
        return self.text if self.rank == PRIMARY else f"({self.text})"

    def member(self, name: str) -> str:
        return f"{self.base}{'.' if self.direct else '->'}{name}"


@dataclass(frozen=True, slots=True)
class Known:
    """A Python object that is there before the game runs: a module, class, function or table."""

    value: object
    name: str = ""
    module: str = ""
    reads: frozenset[str] = NOTHING
    writes: frozenset[str] = NOTHING


Value = Number | Thing | Known


def in_memory(value: Value) -> bool:
    """Whether it reads a field or an item, which a call can change, and not only locals."""
    return any(not name.startswith("$") for name in value.reads)


class Place(NamedTuple):
    """A field or an item."""

    kind: Kind
    text: str
    reads: frozenset[str]
    """What its address depends on."""
    name: str
    """The name by which reads and writes of it are tracked; empty for ROM."""


class Fact(NamedTuple):
    """The span of an expression, for as long as nothing that it reads is written."""

    span: Span
    reads: frozenset[str]


@dataclass(slots=True)
class Flow:
    """What holds at a point of a function, on every path to it. `None` is a point never reached."""

    locals: dict[str, Value] = field(default_factory=dict)
    facts: dict[str, Fact] = field(default_factory=dict)

    def copy(self) -> "Flow":
        return Flow(self.locals.copy(), self.facts.copy())

    def forget(self, writes: frozenset[str]) -> None:
        self.facts = {k: fact for k, fact in self.facts.items() if fact.reads.isdisjoint(writes)}

    def widened(self, later: "Flow") -> "Flow":
        """`later`, with what has grown since this flow taken to a limit."""
        facts = {
            key: Fact(self.facts[key].span.widened(fact.span), fact.reads)
            for key, fact in later.facts.items()
        }
        return Flow(later.locals, facts)


def join(*flows: Flow | None) -> Flow | None:
    """What holds where paths meet."""
    reached = [flow for flow in flows if flow]
    if not reached:
        return None
    met = reached[0].copy()
    for flow in reached[1:]:
        met.locals = {
            name: either
            for name, value in met.locals.items()
            if (either := _either(value, flow.locals.get(name)))
        }
        met.facts = {
            key: fact if other is fact else Fact(fact.span.join(other.span), fact.reads)
            for key, fact in met.facts.items()
            if (other := flow.facts.get(key))
        }
    return met


def _either(one: Value, other: Value | None) -> Value | None:
    if one is other or one == other:
        return one
    if isinstance(one, Number) and isinstance(other, Number) and one.letter == other.letter:
        return one if one.names else other
    if isinstance(one, Thing) and isinstance(other, Thing) and one.text == other.text:
        kind = covering(one.kind, other.kind)
        return replace(one, kind=kind) if kind else None
    return None


class Line(NamedTuple):
    """A line of C, and the line of Python that it comes from."""

    text: str
    origin: int = 0
    sets: str = ""
    """The variable that it assigns, if it does nothing else."""


Block = list["Line | Block"]
"""Lines of C. A block within a block is indented."""


def comment(text: str) -> list[Line]:
    """Any text as a C comment."""
    safe = text.replace("*/", "* /").replace("/*", "/ *").replace("??/", "?? /")
    safe = safe.encode("ascii", "replace").decode()
    rows = [row.rstrip("\\ ") for row in safe.strip().splitlines()]
    if not rows:
        return []
    rows[-1] += " */"
    return [Line(f"{' *' if index else '/*'} {row}".rstrip()) for index, row in enumerate(rows)]


def flatten(block: Block, depth: int = 0) -> Iterator[tuple[int, Line]]:
    """Each line, with its depth."""
    for entry in block:
        if isinstance(entry, list):
            yield from flatten(entry, depth + 1)
        else:
            yield depth, entry


def identifiers(block: Block) -> list[str]:
    """The names in some C, leaving out members, comments and strings."""
    text = "\n".join(line.text for _, line in flatten(block))
    return [name for name in _TOKEN.findall(text) if name]


_TOKEN = re.compile(r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'[^']'|(?:\.|->|\d)\w*|(\w+)""", re.DOTALL)
