"""What a `for` can step through. A sequence is walked by a pointer: the 6809 multiplies slowly."""

import ast
import enum
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from transpile.py2c.calls import Calls
from transpile.py2c.kinds import Array, Counted, Kind, Record, Text, Unsupported
from transpile.py2c.numbers import PRIMARY, UNARY, Number, Term, constant, exact, infix, stored
from transpile.py2c.places import ITEMS
from transpile.py2c.scope import Variable
from transpile.py2c.spans import Span
from transpile.py2c.values import Known, Place, Thing, in_memory

_ENDLESS = Span(1 << 30, 1 << 30)


@dataclass(slots=True)
class Walk:
    """One of the things that a `for` steps through together."""

    bind: Callable[[Span], tuple[str, str]]
    """Gives the target its item, knowing the loop's turns. Returns C to start it and to step it."""
    turns: Span = _ENDLESS
    """How many items it may have."""
    count: Callable[[], Number] | None = None
    """How many it has."""
    test: Callable[[], str] | None = None
    """C that is true until it ends, if that can be told without counting."""
    copied: bool = False
    """Whether Python walks a copy of a list's numbers, where the C walks the list."""


class Walks(Calls):
    def walks(
        self, node: ast.expr, target: ast.expr, changed: frozenset[str], backwards: bool = False
    ) -> list[Walk]:
        """The walks that give `target` its values, in a loop that assigns `changed`."""
        callee = None
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            callee = getattr(self.value(node.func), "value", None)
        if not isinstance(node, ast.Call) or callee not in (range, reversed, enumerate, zip):
            return [self._sequence(node, target, backwards)]
        if callee is range and 1 <= len(node.args) <= 3:
            return [self._range(node, target, changed, backwards)]
        if callee is reversed and len(node.args) == 1:
            return self.walks(node.args[0], target, changed, not backwards)
        targets = target.elts if isinstance(target, ast.Tuple) and not backwards else []
        if callee is enumerate and node.args and len(targets) == 2:
            walks = self.walks(node.args[0], targets[1], changed)
            start = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
            first = self.number(self.value(start[0])) if start else constant(0)
            return [Walk(partial(self._count, targets[0], first, 1, None)), *walks]
        if callee is zip and targets and len(targets) == len(node.args):
            pairs = zip(node.args, targets, strict=True)
            return [walk for part, name in pairs for walk in self.walks(part, name, changed)]
        raise Unsupported("name each part of an item, as in `for index, item in enumerate(items)`")

    def _own(self, target: ast.expr) -> str:
        """The target's name, if the loop can step that very variable."""
        name = target.id if isinstance(target, ast.Name) else ""
        return name if name in self.loop_only and name not in self.declared else ""

    def _cursor(self, target: ast.expr, kind: Kind | None = None, direct: bool = True) -> Variable:
        name = self._own(target) if direct else ""
        return self.variable(name or (target, "cursor"), name or ("next" if kind else "step"), kind)

    def _give(self, target: ast.expr, cursor: Variable, value: Number | Thing) -> None:
        if name := self._own(target):
            self.bind(name, cursor, value)
        else:
            self.unpack(target, value, target)

    # Numbers

    def _count(
        self, target: ast.expr, first: Number, step: int, within: Span | None, turns: Span
    ) -> tuple[str, str]:
        reach = step * (turns.high - 1)
        span = Span(first.span.low + min(reach, 0), first.span.high + max(reach, 0))
        span = span.trusting(within or span)
        counter = self._cursor(target)
        self.holds(counter, span)
        self.wrote(frozenset([f"${counter.name}"]))
        self._give(target, counter, self.load(counter, span))
        return f"{counter.name} = {stored(first, counter.ctype).text}", _stepping(counter, step)

    def _range(
        self, node: ast.Call, target: ast.expr, changed: frozenset[str], backwards: bool
    ) -> Walk:
        bounds = [self.number(value) for value in self.in_order(node.args)]
        first, stop = bounds[:2] if len(bounds) > 1 else (constant(0), bounds[0])
        stride = bounds[2] if len(bounds) > 2 else constant(1)
        step = stride.span.low
        if not (stride.constant and step):
            raise Unsupported("a range's step must be a constant other than 0; use `while`")
        if first.writes:
            first = self.keep(first, node, "start")
        if in_memory(stop) or stop.reads & changed or not stop.term.text.isidentifier():
            stop = self.keep(stop, node, "stop")
        top, bottom = (stop, first) if step > 0 else (first, stop)
        gaps = top.span.low - bottom.span.high, top.span.high - bottom.span.low
        turns = Span(*(max(-(-gap // abs(step)), 0) for gap in gaps))
        values = Span(bottom.span.low + (step < 0), top.span.high - (step > 0))
        apply = partial(self.binary, node=node)

        def count() -> Number:
            distance = self.extreme("max", apply("-", top, bottom), constant(0), node)
            return apply("//", apply("+", distance, constant(abs(step) - 1)), constant(abs(step)))

        def test() -> str:
            variable = self._cursor(target)
            last = stop.span.high + step - 1 if step > 0 else stop.span.low + step + 1
            self.holds(variable, span := first.span.join(Span(last, last)))
            counter = self.load(variable, span)
            ctype = self.width(node, counter, stop)
            return infix("<" if step > 0 else ">", exact(counter, ctype), exact(stop, ctype)).text

        if not backwards:
            return Walk(partial(self._count, target, first, step, values), turns, count, test)
        beyond = stop if abs(step) == 1 else apply("+", first, apply("*", count(), stride))
        last = apply("-", beyond, stride)
        return Walk(partial(self._count, target, last, -step, values), turns, count)

    # Sequences

    def _sequence(self, node: ast.expr, target: ast.expr, backwards: bool) -> Walk:
        sequence, part = self._sliced(node)
        item, array = self.items(sequence)
        first, count = constant(0), self.length(sequence)
        if part:
            first, count = self._slice(part, count, node)
        apply = partial(self.binary, node=node)
        if backwards:
            first = apply("-", apply("+", first, count), constant(1))

        # CMOC has no pointer to an array, so rows are walked by a pointer to their items.
        stride = item.length if isinstance(item, Array) else 1
        array = Term(f"{array.at(PRIMARY)}[0]") if isinstance(item, Array) else array

        def address(index: Number) -> str:
            offset = apply("*", index, constant(stride))
            if offset.span == (0, 0):
                return array.text
            return infix("+", array, exact(offset, self.width(node, offset))).text

        start = address(first)
        pointer, give = self._pointer(sequence, item, target)
        test = None
        if isinstance(sequence.kind, Text) and not (backwards or part):
            test = partial(str, f"*{pointer.name}")
        elif count.constant and first.constant and not (backwards or sequence.reads):
            test = partial(str, f"{pointer.name} != {address(apply('+', first, count))}")

        def bind(_: Span) -> tuple[str, str]:
            give()
            return f"{pointer.name} = {start}", _stepping(pointer, -stride if backwards else stride)

        by_value = not (isinstance(item, Array) or (isinstance(item, Record) and item.inline))
        copied = bool(part) and by_value and getattr(sequence.kind, "mutable", False)
        return Walk(bind, count.span, lambda: count, test, copied)

    def _sliced(self, node: ast.expr) -> tuple[Thing, ast.Slice | None]:
        """The sequence that a loop walks, and the part of it, if not all."""
        part = None
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            part, node = node.slice, node.value
            if part.step:
                raise Unsupported("a slice cannot have a step; use `reversed`, or a range")
        value = self.value(node)
        if isinstance(value, Known) and isinstance(names := value.value, enum.EnumType):
            value = Known(tuple(names), f"{names.__name__}_members", names.__module__)
        sequence = self.thing(value)
        if isinstance(sequence.kind, Text) and part and part.lower and not part.upper:
            sequence, part = self.rest_of_text(sequence, self.value(part.lower), node), None
        # A tuple is named twice, for its count and its items, so a long way to it is taken once.
        hops = len(re.findall(r"->|[\[(]", sequence.text))
        if sequence.writes or (isinstance(sequence.kind, Counted) and hops > 1):
            sequence = self.keep(sequence, node, "row")
        return sequence, part

    def _pointer(
        self, sequence: Thing, item: Kind, target: ast.expr
    ) -> tuple[Variable, Callable[[], None]]:
        """A pointer to walk a sequence with, and a way to give the target what it points at."""
        is_text = isinstance(sequence.kind, Text)
        mutable = isinstance(sequence.kind, Array) and sequence.kind.mutable
        is_struct = isinstance(item, Record) and item.inline
        whole = is_struct or isinstance(item, Array)
        kind = item if whole else Text() if is_text else Array(item, 1, mutable)
        pointer = self._cursor(target, kind, direct=whole)
        reads, text = frozenset([f"${pointer.name}"]), f"*{pointer.name}"

        def give() -> None:
            self.wrote(reads)
            if whole:
                self._give(target, pointer, Thing(item, pointer.name, reads=reads))
                return
            value = self.read_place(Place(item, text, reads, ITEMS if mutable else ""))
            if isinstance(value, Number):
                value = replace(value, letter=is_text, term=value.term._replace(rank=UNARY))
            elif isinstance(value, Thing):
                value = replace(value, rank=UNARY)
            self.unpack(target, value, target)

        return pointer, give

    def _slice(self, part: ast.Slice, length: Number, node: ast.expr) -> tuple[Number, Number]:
        """Where a slice starts, and how many items it has."""

        def end(bound: ast.expr) -> Number:
            number = self.number(self.value(bound))
            if number.writes:
                raise Unsupported("a slice's ends must change nothing; make the call first")
            if number.constant and number.span.low < 0:
                back = self.binary("-", length, self.unary("-", number), node)
                return self.extreme("max", back, constant(0), node)
            if number.span.low < 0:
                self.fault(bound, f"this end has values {number.span}; annotate it as u8 first")
            return number

        first = end(part.lower) if part.lower else constant(0)
        stop = self.extreme("min", end(part.upper), length, node) if part.upper else length
        if not first.term.text.isidentifier():
            first = self.keep(first, part, "skipped")
        return first, self.extreme("max", self.binary("-", stop, first, node), constant(0), node)


def _stepping(variable: Variable, step: int) -> str:
    sign = "+" if step > 0 else "-"
    return variable.name + (sign * 2 if abs(step) == 1 else f" {sign}= {abs(step)}")
