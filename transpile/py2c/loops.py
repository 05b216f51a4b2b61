"""`while` and `for`. A sequence is walked by a pointer, since the 6809 multiplies slowly."""

import ast
import enum
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial, reduce

from transpile.py2c.calls import Calls
from transpile.py2c.kinds import Array, Counted, Record, Text, Unsupported
from transpile.py2c.numbers import PRIMARY, RANKS, Number, Term, constant, exact, infix, stored
from transpile.py2c.places import ITEMS
from transpile.py2c.rewrite import stored_names
from transpile.py2c.scope import Variable
from transpile.py2c.spans import Span
from transpile.py2c.values import Block, Flow, Known, Place, Thing, Value, join

_PATIENCE = 2000
"""How many walks of loops a function may take before counting their turns is given up."""


@dataclass(slots=True)
class Walk:
    """One of the things that a `for` steps through together."""

    turns: Span | None
    """How many items it has; None for `enumerate`'s counter, which never ends."""
    bind: Callable[[Span], tuple[str, str]]
    """Gives the target its item, knowing the loop's turns. Returns C to start it and step it."""
    count: Callable[[], Number] | None = None
    test: Callable[[], str] | None = None
    """Its own test for the end, if it has one that costs no counter."""


@dataclass(slots=True)
class Exits:
    breaks: list[Flow] = field(default_factory=list)
    continues: list[Flow] = field(default_factory=list)


class Loops(Calls):
    def start(self) -> None:
        super().start()
        self.exits: list[Exits] = []
        self.walks = 0

    def while_loop(self, node: ast.While) -> None:
        def turn() -> tuple[Block, Flow | None]:
            self.statement_node = node
            before, test = self.capture(self.test, node.test)
            self.reached = test.yes
            body, _ = self.capture(self.statements, node.body)
            self.statement_node = node
            if not test.yes:
                return before, test.no
            if before and test.no:
                before.append(self.line(f"if ({test.opposite.text}) break;"))
            heading = "for (;;)" if before or not test.no else f"while ({test.term.text})"
            return [self.line(heading + " {"), before + body, self.line("}")], test.no

        self._repeat(node, turn, None)

    def for_loop(self, node: ast.For) -> None:
        stepped = [self.variables.get((name, None)) for name in stored_names(node)]
        changed = frozenset(f"${variable.name}" for variable in stepped if variable)
        mark = len(self.written)
        walks = self._walks(node.iter, node.target, changed, backwards=False)
        if len(walks) > 1 and self.written[mark:]:
            raise Unsupported("what is zipped or enumerated must change nothing; call that first")
        ending = [walk for walk in walks if walk.turns]
        turns = Span(*(min(walk.turns[end] for walk in ending if walk.turns) for end in (0, 1)))
        if not turns.high:
            return

        # What cannot end first is not tested, and what has no test of its own is counted.
        shortest = next((w for w in ending if w.turns and w.turns.high == turns.high), ending[0])
        ending = [w for w in ending if w is shortest or (w.turns and w.turns.low < turns.high)]
        counted = [w.count for w in ending if w.count and (len(ending) > 1 or not w.test)]
        tests = [w.test for w in ending if w.test and w.count not in counted]
        starts, steps = [], []
        if counted:
            count = reduce(partial(self.extreme, "min", node=node), [each() for each in counted])
            left = self.variable((node, "left"), "left")
            self.holds(left, count.span.join(Span(0, 0)))
            self.width(node.iter, count)
            self.log.append(partial(setattr, left, "word", True))
            starts, steps = [f"{left.name} = {stored(count, left.ctype).text}"], [f"{left.name}--"]
            tests.insert(0, lambda: left.name)

        entry = self.flow.copy()

        def turn() -> tuple[Block, Flow | None]:
            self.statement_node = node
            first, moves = self.capture(lambda: [walk.bind(turns) for walk in walks])
            start = ", ".join([*(move[0] for move in moves if move[0]), *starts])
            step = ", ".join([*(move[1] for move in moves if move[1]), *steps])
            heading = self.line(f"for ({start}; {' && '.join(t() for t in tests)}; {step}) {{")
            body, _ = self.capture(self.statements, node.body)
            self.statement_node = node
            done = join(self.reached, *self.exits[-1].continues, None if turns.low else entry)
            return [heading, first + body, self.line("}")], done

        self._repeat(node, turn, turns.high)

    def _repeat(
        self,
        node: ast.For | ast.While,
        turn: Callable[[], tuple[Block, Flow | None]],
        most: int | None,
    ) -> None:
        """Walk a loop until the facts at its head hold on every turn, or its turns run out."""
        if node.orelse:
            raise Unsupported("a loop cannot have an `else`; set a flag, or return from the loop")
        entry = head = self.flow
        mark, count, widened = len(self.log), 0, False
        while True:
            del self.log[mark:]
            self.reached = head.copy()
            self.exits.append(Exits())
            lines, done = turn()
            exits = self.exits.pop()
            again = join(entry, self.reached, *exits.continues)
            later = join(head, again)
            assert again and later
            count, self.walks = count + 1, self.walks + 1
            counting = most is not None and most <= 256 and self.walks < _PATIENCE
            if count == most or (later == head and not (widened and again != head)):
                break
            if later == head:
                # Widening went too far, and one more turn from the entry wins some back.
                head, widened, most = again, False, count + 1
            elif counting or count == 1:
                head = later
            else:
                head, widened = head.widened(later), True
        self.lines += lines
        self.reached = join(done, *exits.breaks)

    def _walks(
        self, node: ast.expr, target: ast.expr, changed: frozenset[str], backwards: bool
    ) -> list[Walk]:
        callee = (
            self.value(node.func)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
            else None
        )
        function = callee.value if isinstance(callee, Known) else None
        if not isinstance(node, ast.Call) or function not in (range, reversed, enumerate, zip):
            return [self._sequence(node, target, backwards)]
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        targets = target.elts if isinstance(target, ast.Tuple) else []
        if function is range and 1 <= len(node.args) <= 3:
            return [self._range(node, target, changed, backwards)]
        if function is reversed and len(node.args) == 1:
            return self._walks(node.args[0], target, changed, not backwards)
        if function is enumerate and node.args and len(targets) == 2 and not backwards:
            walks = self._walks(node.args[0], targets[1], changed, False)
            start = [*node.args[1:], *keywords.values()]
            first = (
                self._steady(self.number(self.value(start[0])), start[0]) if start else constant(0)
            )
            return [Walk(None, partial(self._count, targets[0], first, 1)), *walks]
        if function is zip and len(targets) == len(node.args) and not backwards:
            pairs = zip(node.args, targets, strict=True)
            return [w for part, name in pairs for w in self._walks(part, name, changed, False)]
        raise Unsupported("name each part of an item, as in `for index, item in enumerate(items)`")

    def _steady(self, number: Number, node: ast.AST) -> Number:
        """A number that the loop's start can use, whatever is worked out before then."""
        return self.keep(number, node, "start") if number.writes else number

    def _own(self, target: ast.expr) -> str | None:
        """The target's name, if the loop can step that very variable."""
        if isinstance(target, ast.Name) and target.id in self.loop_only:
            return None if target.id in self.declared else target.id
        return None

    def _counter(self, target: ast.expr) -> Variable:
        name = self._own(target)
        return self.variable(name, name) if name else self.variable((target, "step"), "step")

    def _count(
        self, target: ast.expr, first: Number, step: int, turns: Span, within: Span | None = None
    ) -> tuple[str, str]:
        reach = step * (turns.high - 1)
        span = Span(first.span.low + min(reach, 0), first.span.high + max(reach, 0))
        span = span.trusting(within or span)
        variable = self._counter(target)
        self.holds(variable, span)
        self._give(target, variable, self.load(variable, span))
        move = {1: "++", -1: "--"}.get(step, f" {'+' if step > 0 else '-'}= {abs(step)}")
        return f"{variable.name} = {stored(first, variable.ctype).text}", variable.name + move

    def _give(self, target: ast.expr, variable: Variable | None, value: Value) -> None:
        name = self._own(target)
        if name and variable and not isinstance(value, Known):
            self.bind(name, variable, value)
        else:
            self.unpack(target, value, target)

    def unpack(self, target: ast.expr, value: Value, node: ast.expr | ast.stmt) -> None:
        """Store to any target."""
        if isinstance(target, ast.Name):
            self.assign(target.id, value, node)
        elif isinstance(target, ast.Tuple | ast.List):
            row = self.keep(self.thing(value), target, "row")
            if not isinstance(row.kind, Array) or row.kind.length != len(target.elts):
                raise Unsupported(f"only a tuple of {len(target.elts)} items can be unpacked here")
            for index, part in enumerate(target.elts):
                self.unpack(part, self.read_place(self.item(row, constant(index), node)), node)
        else:
            mark = len(self.written)
            lines, place = self.capture(self.place, target)
            if value.reads & set(self.written[mark:]) or (
                value.writes and (lines or value.writes & place.reads)
            ):
                value = self.keep(value, target, "value")
            self.lines += lines
            self.store(place, value, node)

    def _range(
        self, node: ast.Call, target: ast.expr, changed: frozenset[str], backwards: bool
    ) -> Walk:
        bounds = [self.number(value) for value in self.in_order(node.args)]
        first, stop, stride = (
            [constant(0)] * (len(bounds) == 1) + bounds + [constant(1)] * (len(bounds) < 3)
        )
        if not stride.constant or not stride.span.low:
            raise Unsupported("a range's step must be a constant other than 0; use `while`")
        first, step = self._steady(first, node), stride.span.low
        in_memory = any(name[0] != "$" for name in stop.reads)
        if stop.writes or in_memory or stop.reads & changed or not stop.term.text.isidentifier():
            stop = self.keep(stop, node, "stop")
        one = constant(1 if step > 0 else -1)

        def count() -> Number:
            ends = (stop, first) if step > 0 else (first, stop)
            distance = self.binary(
                "+", self.binary("-", *ends, node), constant(abs(step) - 1), node
            )
            distance = self.extreme("max", distance, constant(0), node)
            return self.binary("//", distance, constant(abs(step)), node)

        near, far = (stop.span, first.span) if step > 0 else (first.span, stop.span)
        turns = Span(
            *(
                len(range(0, min(gap, 1 << 30), abs(step)))
                for gap in (near.low - far.high, near.high - far.low)
            )
        )
        values = Span(far.low + (step < 0), near.high - (step > 0))
        if backwards:
            reach = self.binary("*", self.binary("-", count(), constant(1), node), stride, node)
            last = (
                self.binary("-", stop, one, node)
                if abs(step) == 1
                else self.binary("+", first, reach, node)
            )
            return Walk(turns, partial(self._count, target, last, -step, within=values), count)

        def test() -> str:
            variable = self._counter(target)
            last = stop.span.high + step - 1 if step > 0 else stop.span.low + step + 1
            span = first.span.join(Span(last, last))
            self.holds(variable, span)
            counter = self.load(variable, span)
            ctype = self.width(node, counter, stop)
            return infix("<" if step > 0 else ">", exact(counter, ctype), exact(stop, ctype)).text

        return Walk(turns, partial(self._count, target, first, step, within=values), count, test)

    def _sequence(self, node: ast.expr, target: ast.expr, backwards: bool) -> Walk:
        part = (
            node.slice
            if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)
            else None
        )
        if isinstance(node, ast.Subscript) and part:
            if part.step:
                raise Unsupported("a slice cannot have a step; use `reversed`, or a range")
            node = node.value
        value = self.value(node)
        if isinstance(value, Known) and isinstance(value.value, enum.EnumType):
            members: enum.EnumType = value.value
            value = Known(tuple(members), f"{members.__name__}_members", members.__module__)
        sequence = self.thing(value)
        if isinstance(sequence.kind, Text) and part and part.lower and not part.upper:
            sequence, part = self.rest_of_text(sequence, self.value(part.lower), node), None
        intricate = isinstance(sequence.kind, Counted) and sequence.text.count(
            "->"
        ) + sequence.text.count("[") + sequence.text.count("(") > (not part)
        if sequence.writes or intricate:
            sequence = self.keep(replace(sequence, writes=frozenset([ITEMS])), node, "row")
        kind, array = self.items(sequence)
        length = self.length(sequence)
        first, count = self._slice(part, length, node) if part else (constant(0), length)
        if backwards:
            first = self.binary("-", self.binary("+", first, count, node), constant(1), node)
        stride = kind.length if isinstance(kind, Array) else 1
        start = Term(f"{array.at(PRIMARY)}[0]") if isinstance(kind, Array) else array
        offset = self.binary("*", first, constant(stride), node)
        if offset.span != (0, 0):
            start = infix("+", start, exact(offset, self.width(node, offset)))

        mutable = isinstance(sequence.kind, Array) and sequence.kind.mutable
        is_text, is_struct = (
            isinstance(sequence.kind, Text),
            isinstance(kind, Record) and kind.inline,
        )
        own = self._own(target) if is_struct else None
        pointed = (
            Text()
            if is_text
            else kind
            if is_struct or isinstance(kind, Array)
            else Array(kind, 1, mutable)
        )
        pointer = self.variable(own or (target, "next"), own or "next", pointed)
        name, reads = pointer.name, frozenset([f"${pointer.name}"])

        def bind(_: Span) -> tuple[str, str]:
            self.wrote(reads)
            if pointed is kind:
                self._give(target, pointer if own else None, Thing(kind, name, reads=reads))
            else:
                item = self.read_place(Place(kind, f"(*{name})", reads, ITEMS if mutable else ""))
                if isinstance(item, Number):
                    item.letter, item.term = (
                        is_text,
                        item.term._replace(text=f"*{name}", rank=PRIMARY - 1),
                    )
                else:
                    item = replace(item, text=f"*{name}", rank=PRIMARY - 1)  # type: ignore[type-var]
                self.unpack(target, item, target)
            sign = "-" if backwards else "+"
            return f"{name} = {start.text}", name + (
                sign * 2 if stride == 1 else f" {sign}= {stride}"
            )

        test = None
        if is_text and not backwards and not (part and part.upper):
            test = partial(str, f"*{name}")
        elif (
            not (backwards or sequence.reads)
            and count.constant
            and first.constant
            and stride == 1
            and isinstance(sequence.kind, Array)
        ):
            end = first.span.low + count.span.low
            test = partial(str, f"{name} != {array.at(RANKS['+'])} + {end}")
        return Walk(count.span, bind, lambda: count, test)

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

        stop = self.extreme("min", end(part.upper), length, node) if part.upper else length
        first = end(part.lower) if part.lower else constant(0)
        if not first.term.text.isidentifier():
            first = self.keep(first, part, "skipped")
        return first, self.extreme("max", self.binary("-", stop, first, node), constant(0), node)
