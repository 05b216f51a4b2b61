"""A list comprehension that is stored in a list.

`items = [x for x in items if test]` only filters: the tests are all made first, and then the items
close up. Any other builds its list item by item, right in place if nothing in it looks at the old
list, and otherwise in a local copy.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from transpile.py2c.body.conditions import Conditions
from transpile.py2c.body.lists import Lists
from transpile.py2c.body.locals import Locals
from transpile.py2c.body.loops import Loops
from transpile.py2c.body.operands import Operands
from transpile.py2c.body.output import Output
from transpile.py2c.body.places import Places
from transpile.py2c.body.stores import Stores
from transpile.py2c.body.targets import Targets
from transpile.py2c.body.temporaries import Temporaries
from transpile.py2c.body.tests import Tests
from transpile.py2c.body.variables import Variables
from transpile.py2c.c import tree
from transpile.py2c.kinds import Array, Bounded, Unsupported, is_mutable
from transpile.py2c.model.numbers import Effects, constant
from transpile.py2c.model.values import COUNTS, Place, Thing, Value
from transpile.py2c.model.widths import stored, type_node
from transpile.py2c.program.structs import Structs
from transpile.py2c.spans import U8, Span


@dataclass
class Comprehensions:
    out: Output
    structs: Structs
    variables: Variables
    temporaries: Temporaries
    conditions: Conditions
    places: Places
    locals: Locals
    stores: Stores
    lists: Lists
    operands: Operands
    tests: Tests
    targets: Targets
    loops: Loops

    def assign(self, target: ast.expr, node: ast.ListComp) -> None:
        opening, (sequence, replaced) = self.out.apart(self.out.flow, self._list, target)
        self.out.append(opening)
        with self.out.at(node):
            if self._is_filter(node, sequence):
                build = partial(self._filter, node)
            else:
                spare = self.variables.temporary("built", self.structs.stored(sequence.kind))
                build = partial(self._through_copy, node, spare.node)
                copy = Thing(sequence.kind, _pointer(sequence, spare.node))
                trial, _ = self.out.apart(self.out.flow, self._build, node, copy)
                if trial.read.isdisjoint(sequence.home.items.own):
                    build = partial(self._in_place, node)
            whole, _ = self.out.apart(self.out.flow, build, sequence)
            self.out.append(whole)
            if opening.written or whole.written & (sequence.reads | sequence.home.within):
                raise Unsupported("this changes which list it is stored in; take that in steps")
            self.out.wrote(replaced)

    def _list(self, target: ast.expr) -> tuple[Thing, Effects]:
        """The list that is stored to, and what is written by putting a new one in its place."""
        match target:
            case ast.Subscript(whole, ast.Slice(None, None, None)):
                sequence, replaced = self.operands.value(whole), frozenset[object]()
            case ast.Attribute() | ast.Subscript() if isinstance(
                place := self.targets.place(target), Place
            ):
                sequence, replaced = self.places.read(place), place.home.own
            case _:
                raise Unsupported("a comprehension must be stored in a list field; or write a loop")
        if not (
            isinstance(sequence, Thing)
            and isinstance(sequence.kind, Array | Bounded)
            and is_mutable(sequence.kind)
        ):
            raise Unsupported("a comprehension can only be stored in a list")
        return sequence, replaced

    def _is_filter(self, node: ast.ListComp, sequence: Thing) -> bool:
        clause, *others = node.generators
        keeps_items = isinstance(node.elt, ast.Name) and node.elt.id == getattr(
            clause.target, "id", ""
        )
        names_list = not any(
            isinstance(each, ast.Call | ast.Slice) for each in ast.walk(clause.iter)
        )
        if others or not (keeps_items and names_list and isinstance(sequence.kind, Bounded)):
            return False
        _, source = self.out.apart(self.out.flow, self.operands.value, clause.iter)
        return isinstance(source, Thing) and source.pointer is sequence.pointer

    def _filter(self, node: ast.ListComp, sequence: Thing) -> None:
        assert isinstance(sequence.kind, Bounded)
        (clause,), byte, line = node.generators, type_node(U8), self.out.line
        wanted = self.variables.temporary(
            "wanted", tree.array_of(byte, sequence.kind.capacity)
        ).node
        cursor = self.variables.temporary("mark", tree.pointer_to(byte, False)).node

        def mark() -> None:
            test = self.conditions.all_of(partial(self.tests.lenient, each) for each in clause.ifs)
            outcome = stored(self.conditions.as_number(test), U8)
            self.out.emit(
                tree.assign(tree.target(cursor), outcome, line=line), tree.step(cursor, 1, line)
            )

        self.out.emit(tree.assign(cursor, wanted, line=line))
        marking, _ = self.out.apart(
            self.out.flow, self.loops.for_, clause.target, clause.iter, node, mark
        )
        self.out.append(marking)
        if COUNTS in marking.written or marking.written & sequence.home.items.own:
            raise Unsupported("the test of a comprehension must not change a list; write a loop")
        self.stores.run("list_filter", sequence, wanted)

    def _in_place(self, node: ast.ListComp, sequence: Thing) -> None:
        if isinstance(sequence.kind, Bounded):
            self.stores.clear(sequence)
        self._build(node, sequence)
        self.out.wrote(sequence.home.items.own)

    def _through_copy(self, node: ast.ListComp, spare: tree.Node, sequence: Thing) -> None:
        copy = Thing(sequence.kind, _pointer(sequence, spare))
        self.stores.zero(copy.pointer, spare)
        self.out.wrote(self.stores.effects(sequence.kind, ""))
        if isinstance(sequence.kind, Bounded):
            self.stores.know_length(copy, Span(0, 0))
        self._build(node, copy)
        self.stores.copy(sequence.pointer, copy.pointer, spare)
        self.out.wrote(self.stores.effects(sequence.kind, "") | sequence.home.items.own)

    def _build(self, node: ast.ListComp, sequence: Thing) -> None:
        """Put the items in a list that is empty, or whose length is fixed."""
        kind = sequence.kind
        if isinstance(kind, Bounded):
            self._each(node, node.generators, partial(self.lists.append, sequence))
            return
        assert isinstance(kind, Array)
        index = self.variables.temporary("at")
        self.variables.set_number(index, constant(0), Span(0, kind.length))

        def put(value: Value) -> None:
            self.locals.take(value)
            place = self.places.item(sequence, self.variables.load(index, Span(0, kind.length - 1)))
            self.stores.fill(place, value)
            self.out.emit(tree.step(index.node, 1, self.out.line))
            self.out.wrote(index.effect)

        filters = any(clause.ifs for clause in node.generators)
        if self._each(node, node.generators, put) != (kind.length, kind.length) or filters:
            raise Unsupported(
                f"this list always has {kind.length} items, and this may not give that many"
            )

    def _each(
        self, node: ast.ListComp, clauses: Sequence[ast.comprehension], put: Callable[[Value], None]
    ) -> Span:
        """Loop over some of the `for` clauses. Returns how many turns the innermost may take."""
        if not clauses:
            with self.out.at(node.elt):
                put(self.operands.value(node.elt))
            return Span(1, 1)
        clause, inner = clauses[0], [Span(0, 0)]

        def body() -> None:
            test = self.conditions.all_of(partial(self.tests.lenient, each) for each in clause.ifs)
            self.conditions.branch(
                test, lambda: inner.append(self._each(node, clauses[1:], put)), lambda: None
            )

        turns = self.loops.for_(clause.target, clause.iter, node, body)
        return Span(turns.low * inner[-1].low, turns.high * inner[-1].high)


def _pointer(sequence: Thing, variable: tree.Node) -> tree.Node:
    """A pointer to a variable that holds a list like `sequence`."""
    return variable if isinstance(sequence.kind, Array) else tree.address(variable)
