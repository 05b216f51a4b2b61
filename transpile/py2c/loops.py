"""`while` and `for`: their C, and the facts that hold on every turn."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, reduce

from transpile.py2c.kinds import Unsupported
from transpile.py2c.numbers import Number, stored
from transpile.py2c.places import ITEMS
from transpile.py2c.rewrite import stored_names
from transpile.py2c.spans import Span
from transpile.py2c.values import Block, Flow, join
from transpile.py2c.walks import Walk, Walks

_PATIENCE = 2000
"""How many walks of loops a function may take before counting their turns is given up."""


@dataclass(slots=True)
class Exits:
    breaks: list[Flow] = field(default_factory=list)
    continues: list[Flow] = field(default_factory=list)


class Loops(Walks):
    def start(self) -> None:
        super().start()
        self.exits: list[Exits] = []
        self.turns_walked = 0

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
        walks = self.walks(node.iter, node.target, changed)
        if len(walks) > 1 and self.written[mark:]:
            raise Unsupported("what is zipped or enumerated must change nothing; call that first")
        turns = Span(min(w.turns.low for w in walks), min(w.turns.high for w in walks))
        if not turns.high:
            return
        end = self._end(walks, turns, node)
        entry = self.flow.copy()

        def turn() -> tuple[Block, Flow | None]:
            self.statement_node = node
            first, moves = self.capture(lambda: [w.bind(turns) for w in (*walks, end)])
            start, step = (", ".join(filter(None, parts)) for parts in zip(*moves, strict=True))
            assert end.test
            heading = self.line(f"for ({start}; {end.test()}; {step}) {{")
            body, _ = self.capture(self.statements, node.body)
            self.statement_node = node
            done = join(self.reached, *self.exits[-1].continues, None if turns.low else entry)
            return [heading, first + body, self.line("}")], done

        self._repeat(node, turn, turns.high)
        if any(walk.copied for walk in walks) and ITEMS in self.written[mark:]:
            self.fault(node.iter, "a slice is a copy, and this loop changes a list; use a `range`")

    def _end(self, walks: list[Walk], turns: Span, node: ast.For) -> Walk:
        """What ends a loop: the test of the one walk that can end first, or else a countdown."""
        shortest = min(walks, key=lambda walk: walk.turns.high)
        ending = [walk for walk in walks if walk is shortest or walk.turns.low < turns.high]
        if len(ending) == 1 and shortest.test:
            return Walk(lambda _: ("", ""), test=shortest.test)
        counts = [walk.count() for walk in ending if walk.count]
        count: Number = reduce(partial(self.extreme, "min", node=node), counts)
        self.width(node.iter, count)
        left = self.variable((node, "left"), "left")
        left.word = True
        self.holds(left, count.span.join(Span(0, 0)))
        moves = f"{left.name} = {stored(count, left.ctype).text}", f"{left.name}--"
        return Walk(lambda _: moves, test=lambda: left.name)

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
            count += 1
            self.turns_walked += 1
            counting = most is not None and most <= 256 and self.turns_walked < _PATIENCE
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
