"""The state of one function's translation: its variables, the facts that hold, the C so far.

A function is translated by walking it once for each guess at its variables' types, until the guess
is right. A loop is walked until the facts at its head settle, and only the last walk counts: so
what a walk learns goes into a log that can be cut back. The layers that do the walking are, from
the bottom up: scope, arithmetic, places, conditions, calls, walks, loops, statements.
"""

import ast
import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from types import FunctionType
from typing import Any, TypeVar

from transpile.errors import SourceError
from transpile.py2c.catalogue import plain
from transpile.py2c.kinds import (
    Array,
    Counted,
    Foreign,
    Integer,
    Kind,
    Record,
    Text,
    Unsupported,
    family,
)
from transpile.py2c.numbers import NOTHING, Number, Term, leaf, low, stored
from transpile.py2c.program import Program
from transpile.py2c.rewrite import Census, simplify
from transpile.py2c.spans import I8, I16, U8, U16, CType, Span, ctype_of
from transpile.py2c.values import Block, Fact, Flow, Known, Line, Thing, Value

Result = TypeVar("Result")


@dataclass(slots=True, eq=False)
class Variable:
    """A C variable: a pointer of some `kind`, or else a number."""

    name: str
    kind: Kind | None = None
    ctype: CType = U8
    hull: Span | None = None
    """Of every value stored in it."""
    word: bool = False
    """Whether anything asks for more than its low byte."""
    given: CType | None = None
    """The type that it is annotated with."""

    def best_type(self) -> CType:
        hull = self.hull or Span(0, 0)
        fitting = ctype_of(hull)
        if self.given and (hull.within(self.given.span) or self.given.bits == 16):
            best = self.given
        elif fitting and fitting.bits == 8:
            return fitting
        else:
            best = fitting or (U16 if hull.low >= 0 else I16)
        if best.bits == 8 or self.word:
            return best
        if fitting and fitting.bits == 8:
            return fitting
        return self.given if self.given and self.given.bits == 8 else I8 if hull.low < 0 else U8


class Scope(ABC):
    def __init__(self, program: Program, function: FunctionType, owner: type | None) -> None:
        self.program, self.function, self.owner = program, function, owner
        self.source = program.source(function.__module__)
        node = self.source.function(function)
        assert node
        self.node = node
        text = "\n".join(self.source.lines[node.lineno - 1 : node.end_lineno])
        if ":=" in text or any(map(inspect.iscode, function.__code__.co_consts)):
            simplify(node)
        self.body = node.body
        census, code = Census(node.body), function.__code__
        self.assignments = census.assignments
        self.arguments = set(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
        self.loop_only = census.loop_only - self.arguments
        self.variables: dict[object, Variable] = {}
        self.declared: dict[str, Kind] = {}
        self.copied: set[str] = set()
        """Locals that cannot stand for the global pointer that they are given."""
        self.start()

    def start(self) -> None:
        """Get ready for a walk."""
        self.reached: Flow | None = Flow()
        self.lines: Block = []
        self.log: list[Callable[[], None]] = []
        """What to do if this walk counts."""
        self.written: list[str] = []
        self.read: set[str] = set()
        self.needs: set[str] = set()
        self.statement_node: ast.stmt | ast.pattern = self.node

    @abstractmethod
    def value(self, node: ast.expr) -> Value: ...

    @abstractmethod
    def statements(self, body: list[ast.stmt]) -> None: ...

    @property
    def flow(self) -> Flow:
        """The facts here. Only code that can be reached is walked."""
        assert self.reached
        return self.reached

    # Output

    def line(self, text: str, sets: str = "") -> Line:
        return Line(text, self.statement_node.lineno, sets)

    def emit(self, text: str, sets: str = "") -> None:
        self.lines.append(self.line(text, sets))

    def capture(self, walk: Callable[..., Result], *arguments: Any) -> tuple[Block, Result]:
        """The lines that `walk` emits, kept apart, and its result."""
        outer, self.lines = self.lines, []
        result = walk(*arguments)
        lines, self.lines = self.lines, outer
        return lines, result

    def fault(self, node: ast.expr | ast.stmt, cause: str) -> None:
        """Refuse something, unless a later walk with better facts finds it sound."""
        self.log.append(partial(_raise, self.source.error(node, cause)))

    def wrote(self, names: frozenset[str]) -> None:
        if names:
            self.written += names
            self.flow.forget(names)

    # Variables

    def variable(self, key: object, hint: str, kind: Kind | None = None) -> Variable:
        key = key, kind and self.program.declare_variable(kind, "")
        if key not in self.variables:
            name = self.free_name(plain(hint), own=key[0] == hint)
            self.variables[key] = Variable(name, kind)
        return self.variables[key]

    def free_name(self, hint: str, own: bool = False) -> str:
        """A C name that hides nothing. Only its `own` variable gets a name that Python uses."""
        used = {variable.name for variable in self.variables.values()}
        if not own:
            used |= self.assignments.keys() | self.arguments
        hint = "i" if hint == "_" else hint
        name, number = hint + "_" * (hint in self.program.taken), 1
        while name in used or name in self.program.taken:
            number += 1
            name = f"{hint}{number}"
        return name

    def load(self, variable: Variable, span: Span) -> Number:
        number = leaf(span, variable.name, variable.ctype)
        number.key, number.reads = f"${variable.name}", frozenset([f"${variable.name}"])
        number.widen = partial(self.log.append, partial(setattr, variable, "word", True))
        return number

    def holds(self, variable: Variable, span: Span) -> None:
        """Note that a variable is given a value in `span`."""
        self.log.append(partial(_cover, variable, span))

    def assignment(self, target: str, ctype: CType, number: Number) -> str:
        """C that stores a number."""
        match number.operator, number.operands:
            case ("+" | "-" | "&" | "|" | "^") as operator, (left, right) if (
                left.storage and left.term.text == target
            ):
                term = stored(right, ctype) if not right.constant else right.term
                if term.text == "1" and operator in "+-":
                    return target + operator * 2
                whole = right.constant and right.span.low & 0xFF == 0xFF and operator == "&"
                if not whole and ((ctype.bits == 8 and not term.wide) or operator in "+-"):
                    return f"{target} {operator}= {term.text}"
        text = stored(number, ctype).text
        if shift := re.fullmatch(rf"{re.escape(target)} (<<|>>) (\w+)", text):
            return f"{target} {shift[1]}= {shift[2]}"
        return f"{target} = {text}"

    def set_variable(self, variable: Variable, number: Number, span: Span) -> None:
        self.holds(variable, span)
        text = self.assignment(variable.name, variable.ctype, number)
        self.emit(f"{text};", "" if number.writes else variable.name)

    def keep(self, value: Value, node: ast.AST, hint: str = "kept") -> Any:
        """A copy of a value, made now, which nothing later can change."""
        if isinstance(value, Number) and not value.constant:
            variable = self.variable((node, hint), hint)
            self.set_variable(variable, value, value.span)
            copy = self.load(variable, value.span)
            return replace(copy, reads=NOTHING, key="", letter=value.letter, names=value.names)
        if isinstance(value, Thing) and (value.reads or value.writes or "->" in value.text):
            variable = self.variable((node, hint), hint, value.kind)
            self.emit(f"{variable.name} = {value.pointer.text};")
            return Thing(value.kind, variable.name)
        return value

    def in_order(self, nodes: Iterable[ast.expr], first: list[Value] | None = None) -> list[Value]:
        """Evaluate operands left to right, as Python does and C need not."""
        parts: list[tuple[ast.AST, Block, Value, list[str]]] = []
        nodes = list(nodes)
        for value in first or []:
            parts.append((nodes.pop(0), [], value, []))
        for node in nodes:
            mark = len(self.written)
            lines, value = self.capture(self.value, node)
            parts.append((node, lines, value, self.written[mark:]))
        values = []
        for index, (place, lines, value, _) in enumerate(parts):
            self.lines += lines
            if any(
                not value.reads.isdisjoint(written)
                or (value.writes and (more or written or value.writes & later.reads))
                for _, more, later, written in parts[index + 1 :]
            ):
                value = self.keep(value, place, "first")
            values.append(value)
        return values

    # Facts

    def recall(self, number: Number, key: str) -> Number:
        """Narrow a new number by what is known of it."""
        if not number.writes:
            number.key = key
            if fact := self.flow.facts.get(key):
                number.span = fact.span.trusting(number.span)
        return number

    def learn(self, number: Number, span: Span) -> None:
        if number.key:
            self.flow.facts[number.key] = Fact(span.bounded(), number.reads)

    # Conversions

    def number(self, value: Value) -> Number:
        if isinstance(value, Number):
            return value
        if isinstance(value, Known) and isinstance(value.value, float):
            raise Unsupported("the console has no floats; count in 1/256 of a unit instead")
        raise Unsupported(f"a number is needed here, not {describe(value)}")

    def thing(self, value: Value, kind: Kind | None = None) -> Thing:
        """A value as something in memory. A constant is put in ROM for it."""
        if isinstance(value, Known):
            if value.value is None:
                if isinstance(kind, Record | Foreign) and kind.optional:
                    return Thing(kind, "0")
                raise Unsupported("None is not allowed here; annotate it as `Record | None`")
            value = self.program.table(
                replace(value, module=value.module or self.source.name), kind
            )
        if isinstance(value, Number):
            raise Unsupported("a record, tuple or text is needed here, not a number")
        return value

    def convert(self, value: Value, kind: Kind, node: ast.expr | ast.stmt) -> Term:
        """C for a value that is stored, passed or returned as `kind`."""
        if isinstance(kind, Integer):
            return stored(self.checked(self.number(value), kind, node), kind.ctype)
        thing = self.thing(value, kind)
        if not fits(thing.kind, kind):
            raise Unsupported(f"{describe(Thing(kind, ''))} is needed here, not {describe(thing)}")
        return thing.pointer

    def checked(self, number: Number, kind: Integer, node: ast.expr | ast.stmt) -> Number:
        if number.letter:
            raise Unsupported("a letter is not a number; take its `ord`")
        if number.constant and not number.span.within(kind.span):
            self.fault(node, f"{number.span.low} does not fit here: it must be {kind.span}")
        return number

    def discard(self, value: Value) -> None:
        """Work out a value only for what that does."""
        if value.writes:
            text = low(value, 8).text if isinstance(value, Number) else self.thing(value).text
            plain_call = text.endswith(")") and text.partition("(")[0].isidentifier()
            depth = [text[:end].count("(") - text[:end].count(")") for end in range(len(text))]
            whole = plain_call and 0 not in depth[text.index("(") + 1 :]
            self.emit(f"{text};" if whole else f"(void)({text});")


def fits(kind: Kind, wanted: Kind) -> bool:
    """Whether a value of one kind lies in memory just as the other does."""
    match kind, wanted:
        case Integer(), Integer():
            return kind.ctype is wanted.ctype
        case Record(), Record():
            related = family(kind.cls) and issubclass(kind.cls, wanted.cls)
            return kind.cls is wanted.cls or bool(related)
        case Array(), Array():
            same = kind.length == wanted.length and kind.mutable >= wanted.mutable
            return same and _same_items(kind.item, wanted.item)
        case Counted(), Counted():
            return _same_items(kind.item, wanted.item)
        case Text(), Text():
            return True
    return type(kind) is type(wanted) and getattr(kind, "cls", 0) is getattr(wanted, "cls", 1)


def _same_items(kind: Kind, wanted: Kind) -> bool:
    return fits(kind, wanted) and getattr(kind, "inline", 0) == getattr(wanted, "inline", 0)


def describe(value: Value) -> str:
    if isinstance(value, Known):
        return "None" if value.value is None else f"a {type(value.value).__name__}"
    match kind := value.kind if isinstance(value, Thing) else None:
        case None | Integer():
            return "a number"
        case Text():
            return "a str"
        case Array() | Counted():
            item = kind.item
            name = item.ctype.name if isinstance(item, Integer) else describe(Thing(item, ""))[2:]
            if isinstance(kind, Counted):
                return f"a tuple of {name}"
            return f"a {'list' if kind.mutable else 'tuple'} of {kind.length} {name}"
    return f"a {kind.cls.__name__}"


def _cover(variable: Variable, span: Span) -> None:
    variable.hull = span.join(variable.hull or span)


def _raise(error: SourceError) -> None:
    raise error
