"""Tests, and what each of their outcomes shows about the numbers in them."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeGuard

from transpile.py2c import spans
from transpile.py2c.arithmetic import Site, effects
from transpile.py2c.kinds import (
    Array,
    Counted,
    Foreign,
    Kind,
    Record,
    Text,
    Unsupported,
    concrete,
    covering,
    frozen,
)
from transpile.py2c.numbers import (
    CHOICE,
    NOTHING,
    RANKS,
    Number,
    Term,
    constant,
    exact,
    flag_class,
    infix,
    leaf,
    prefix,
)
from transpile.py2c.places import Places
from transpile.py2c.rewrite import may_act
from transpile.py2c.scope import describe, fits
from transpile.py2c.spans import FAR, I8, I16, TRUTH, U8, Span
from transpile.py2c.values import Block, Fact, Flow, Known, Thing, Value, in_memory, join

RELATIONS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Is: "==",
    ast.IsNot: "!=",
}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_DIFFERENCE = {
    "<": Span(-FAR, -1),
    "<=": Span(-FAR, 0),
    ">": Span(1, FAR),
    ">=": Span(0, FAR),
    "==": Span(0, 0),
}


@dataclass(slots=True)
class Test:
    """C for a condition and for its opposite, and the facts after each."""

    term: Term
    opposite: Term
    yes: Flow | None
    no: Flow | None
    reads: frozenset[str] = NOTHING
    writes: frozenset[str] = NOTHING
    loose: Term | None = None
    """Whichever of the two may be true without being 1."""

    @property
    def decided(self) -> bool:
        return not (self.yes and self.no)

    @property
    def outcome(self) -> Term:
        """C that is 0 or 1."""
        return infix("!=", self.term, Term("0")) if self.term is self.loose else self.term

    def negated(self) -> "Test":
        return Test(
            self.opposite, self.term, self.no, self.yes, self.reads, self.writes, self.loose
        )


class Conditions(Places):
    def test(self, node: ast.expr) -> Test:
        try:
            match node:
                case ast.UnaryOp(ast.Not(), operand):
                    return self.test(operand).negated()
                case ast.BoolOp(operator, parts):
                    steps = [partial(self.test, part) for part in parts]
                    return self.chain(isinstance(operator, ast.And), steps, node)
                case ast.Compare():
                    return self._comparison(node)
            return self.truth(self.value(node), node)
        except Unsupported as problem:
            raise self.source.error(node, str(problem)) from None

    def settle(self, outcome: bool) -> Test:
        """A test whose outcome is known."""
        test = Test(Term("1"), Term("0"), self.flow, None)
        return test if outcome else test.negated()

    def truth(self, value: Value, node: Site) -> Test:
        if isinstance(value, Known):
            return self.settle(bool(value.value))
        if isinstance(value, Thing):
            if isinstance(value.kind, Record) and _has_truth(value.kind.cls):
                raise Unsupported("`__bool__` and `__len__` are not called here; call a method")
            if isinstance(value.kind, Array | Counted):
                return self.truth(self.length(value), node)
            if isinstance(value.kind, Text):
                return self._is_not_zero(prefix("*", value.pointer), value)
            if getattr(value.kind, "optional", False):
                return self._is_not_zero(value.pointer, value)
            self.discard(value)
            return self.settle(True)
        test = self.compare("!=", value, constant(0), node)
        if not test.decided:
            term = exact(value, self.width(node, value))
            if term.rank not in (RANKS["*"], RANKS["<<"]) and value.operator != "?":
                test.term, test.opposite = term, prefix("!", term)
                test.loose = None if value.span.within(TRUTH) else term
        return test

    def as_number(self, test: Test) -> Number:
        """A test's outcome, as 0 or 1."""
        self.reached = join(test.yes, test.no)
        if test.decided:
            return constant(bool(test.yes))
        number = leaf(TRUTH, test.outcome.text, U8, test.outcome.rank)
        number.reads, number.writes = test.reads, test.writes
        return number

    def compare(self, relation: str, a: Number, b: Number, node: Site) -> Test:
        yes = _assuming(self.flow, relation, a, b)
        no = _assuming(self.flow, _OPPOSITE[relation], a, b)
        if not (yes and no):
            self.discard(a)
            self.discard(b)
            return self.settle(bool(yes))
        if a.constant:
            relation, a, b = relation.translate(str.maketrans("<>", "><")), b, a
        ctype = self.width(node, a, b)
        left, right = exact(a, ctype), exact(b, ctype)
        if ctype is I16 and (a.storage, b.storage) == (I16, I8) and b.span.within(I8.span):
            right = b.term
        both = effects(Number(TRUTH), a, b)
        terms = infix(relation, left, right), infix(_OPPOSITE[relation], left, right)
        return Test(*terms, yes, no, both.reads, both.writes)

    def chain(self, conjunction: bool, steps: list[partial[Test]], node: ast.AST) -> Test:
        """`and` or `or`. Each step is taken only if the outcome is still open."""
        flip = (lambda test: test) if conjunction else Test.negated
        whole = flip(steps[0]())
        for index, step in enumerate(steps[1:]):
            if not whole.yes:
                break
            self.reached = whole.yes
            lines, part = self.capture(step)
            whole = self._both(whole, lines, flip(part), conjunction, (node, index))
        return flip(whole)

    def _both(
        self, first: Test, lines: Block, second: Test, conjunction: bool, key: object
    ) -> Test:
        if not first.no:
            self.lines += lines
            return second
        no = join(first.no, second.no)
        if lines or not second.yes:
            if not (lines or first.writes):
                self.reached = no
                return self.settle(False)
            flag = self.variable(key, "passed")
            sets = "" if second.writes else flag.name
            lines.append(self.line(f"{flag.name} = {second.outcome.text};", sets))
            self.emit(f"{flag.name} = 0;", flag.name)
            self.lines += [self.line(f"if ({first.term.text}) {{"), lines, self.line("}")]
            return Test(Term(flag.name), Term(f"!{flag.name}"), second.yes, no)
        if not second.no:
            return replace(first, yes=second.yes)
        if conjunction:
            term = infix("&&", first.term, second.term)
            opposite = prefix("!", term)
        else:
            opposite = infix("||", first.opposite, second.opposite)
            term = prefix("!", opposite)
        reads, writes = first.reads | second.reads, first.writes | second.writes
        # CMOC lets an operand's own value stand for that of `&&` or `||`.
        loose = (first.loose or second.loose) and (term if conjunction else opposite)
        return Test(term, opposite, second.yes, no, reads, writes, loose)

    def choose(self, test: Test, branches: Sequence[Callable[[], Value]], node: ast.expr) -> Value:
        """A conditional expression."""
        if test.decided:
            self.reached = test.yes or test.no
            return branches[not test.yes]()
        self.reached = test.yes
        first_lines, first = self.capture(branches[0])
        after, self.reached = self.reached, test.no
        second_lines, second = self.capture(branches[1])
        self.reached = join(after, self.reached)
        if isinstance(first, Number) and isinstance(second, Number):
            span, names = first.span.join(second.span), first.names or second.names
            if not (first_lines or second_lines):
                number = Number(span, test.term, "?", (first, second), test.reads, test.writes)
                return effects(replace(number, names=names), first, second)
            variable = self.variable((node, "choice"), "choice")
            for lines, each in ((first_lines, first), (second_lines, second)):
                lines += self.capture(self.set_variable, variable, each, each.span)[0]
            result: Value = replace(self.load(variable, span), reads=NOTHING, key="", names=names)
        else:
            things = self._alike(first, second)
            kind, (a, b) = things[0].kind, (thing.pointer for thing in things)
            if not (first_lines or second_lines):
                text = f"{test.term.at(RANKS['||'])} ? {a.at(RANKS['||'])} : {b.text}"
                reads = test.reads | first.reads | second.reads
                return Thing(
                    kind, text, False, reads, test.writes | first.writes | second.writes, CHOICE
                )
            variable = self.variable((node, "choice"), "choice", kind)
            first_lines.append(self.line(f"{variable.name} = {a.text};"))
            second_lines.append(self.line(f"{variable.name} = {b.text};"))
            result = Thing(kind, variable.name)
        self.lines += [self.line(f"if ({test.term.text}) {{"), first_lines]
        self.lines += [self.line("} else {"), second_lines, self.line("}")]
        return result

    def _alike(self, first: Value, second: Value) -> tuple[Thing, Thing]:
        """Two branches as things, the first with a kind that covers both."""
        if isinstance(first, Known) and isinstance(second, Known):
            kind: Kind | None = self.program.kind_of(first.value, second.value)
        else:
            kind = next((each.kind for each in (first, second) if isinstance(each, Thing)), None)
        if isinstance(kind, Record | Foreign) and Known(None) in (first, second):
            kind = replace(kind, optional=True)
        a, b = self.thing(first, kind), self.thing(second, kind)
        if not (kind := covering(a.kind, b.kind)):
            raise Unsupported(f"one branch is {describe(a)}, but the other is {describe(b)}")
        return replace(a, kind=kind), b

    def _unknown(self, term: Term, opposite: Term, of: Value) -> Test:
        return Test(term, opposite, self.flow.copy(), self.flow, of.reads, of.writes)

    def _is_not_zero(self, term: Term, of: Value) -> Test:
        return replace(self._unknown(term, prefix("!", term), of), loose=term)

    def _comparison(self, node: ast.Compare) -> Test:
        if isinstance(node.ops[0], ast.In | ast.NotIn) and len(node.ops) == 1:
            test = self._membership(node.left, node.comparators[0], node)
            return test if isinstance(node.ops[0], ast.In) else test.negated()
        operands = [node.left, *node.comparators]
        carried: list[Value] = []

        def step(index: int) -> Test:
            if type(node.ops[index]) not in RELATIONS:
                raise Unsupported("`in` cannot be part of a chain; write two tests")
            a, b = self.in_order(operands[index : index + 2], carried)
            later = operands[index + 2 :]
            if later and (b.writes or may_act(*later, by_call=in_memory(b))):
                a = self.keep(a, operands[index], "first") if a.writes or b.writes else a
                b = self.keep(b, operands[index + 1], "middle")
            if isinstance(node.ops[index], ast.Is | ast.IsNot) and _are_plain_numbers(a, b):
                raise Unsupported("`is` tells equal numbers apart, and C cannot; write `==`")
            test = self.relate(RELATIONS[type(node.ops[index])], a, b, node)
            if test.yes and isinstance(b, Number) and (fact := test.yes.facts.get(b.key)):
                b = replace(b, span=fact.span.trusting(b.span))
            carried[:] = [b]
            return test

        return self.chain(True, [partial(step, index) for index in range(len(node.ops))], node)

    def relate(self, relation: str, a: Value, b: Value, node: Site) -> Test:
        """Compare two values of any sort."""
        if isinstance(a, Number) or isinstance(b, Number):
            return self.compare(relation, self._scalar(a, b), self._scalar(b, a), node)
        if relation in ("==", "!=") and Known(None) in (a, b):
            other = b if a == Known(None) else a
            if isinstance(other, Thing) and getattr(other.kind, "optional", False):
                test = self._is_not_zero(other.pointer, other)
            else:
                self.discard(other)
                test = self.settle(other != Known(None))
            return test if relation == "!=" else test.negated()
        identity = isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot)
        if identity and _has_identity(a) and _has_identity(b) and fits(a.kind, b.kind):
            if self.program.dropped(a.kind):
                return self.settle(relation == "==")
            terms = (infix(r, a.pointer, b.pointer) for r in (relation, _OPPOSITE[relation]))
            both = replace(a, reads=a.reads | b.reads, writes=a.writes | b.writes)
            return self._unknown(next(terms), next(terms), both)
        raise Unsupported(f"{describe(a)} cannot be compared; compare the numbers in it")

    def _scalar(self, value: Value, other: Value) -> Number:
        """An operand as a number: a letter beside a letter, and a class beside a type."""
        is_letter = isinstance(other, Number) and other.letter
        match value:
            case Known(str(text)) if is_letter and len(text) == 1 and text.isascii():
                shown = text.isprintable() and text not in "\\'"
                return constant(ord(text), f"'{text}'" if shown else "")
            case Known(type() as cls):
                return self.program.tag(cls)
        if isinstance(other, Number) and self.number(value).letter != is_letter:
            raise Unsupported("a letter is not a number; take its `ord`")
        return self.number(value)

    def _membership(self, left: ast.expr, right: ast.expr, node: ast.Compare) -> Test:
        if isinstance(right, ast.Tuple | ast.List | ast.Set):
            subject, *options = self.in_order([left, *right.elts])
        else:
            subject, row = self.in_order([left, right])
            if isinstance(row, Number) and flag_class(row):
                raise Unsupported("`in` needs a tuple of constants; write `flags & flag`")
            if not (isinstance(row, Known) and isinstance(row.value, tuple | frozenset | str)):
                raise Unsupported("`in` needs a tuple of constants; write `any(... for ...)`")
            options = [self.static(item) for item in row.value]
        if any(option.writes for option in options):
            raise Unsupported("`in` needs a tuple of constants; make the calls first")
        return self.one_of(self.once(subject, left), options, node)

    def once(self, value: Value, node: ast.AST) -> Value:
        """A value that is cheap and safe to use several times."""
        cheap = isinstance(value, Number) and value.storage and "(" not in value.term.text
        return value if cheap else self.keep(value, node, "subject")

    def one_of(self, subject: Value, options: list[Value], node: Site) -> Test:
        steps = [partial(self.relate, "==", subject, option, node) for option in options]
        return self.chain(False, steps, node) if steps else self.settle(False)


def _are_plain_numbers(a: Value, b: Value) -> bool:
    """Only members of an enum are the same object whenever they are equal."""
    return isinstance(a, Number) and isinstance(b, Number) and not (a.names and b.names)


def _has_truth(cls: type) -> bool:
    return any(hasattr(each, name) for each in concrete(cls) for name in ("__bool__", "__len__"))


def _has_identity(value: Value) -> TypeGuard[Thing]:
    """Only in RAM is an address an identity: equal things in ROM are stored once."""
    return (
        isinstance(value, Thing) and isinstance(value.kind, Record) and not frozen(value.kind.cls)
    )


def _assuming(flow: Flow, relation: str, a: Number, b: Number) -> Flow | None:
    """The facts where `a relation b` holds, or None if it cannot."""
    difference = spans.apply("-", a.span, b.span)
    key = f"({a.key} - {b.key})" if a.key and b.key and not (a.constant or b.constant) else ""
    if fact := flow.facts.get(key):
        difference = fact.span.trusting(difference)
    if relation == "!=":
        difference = _without(difference, Span(0, 0))
        left, right = _without(a.span, b.span), _without(b.span, a.span)
    else:
        difference = difference.meet(_DIFFERENCE[relation])
        left = a.span.meet(spans.apply("+", b.span, difference))
        right = b.span.meet(spans.apply("-", a.span, difference))
    if difference.empty:
        return None
    flow = flow.copy()
    _narrow(flow, a, left)
    _narrow(flow, b, right)
    if key:
        reads = a.reads | b.reads
        flow.facts[key] = Fact(difference.bounded(), reads)
        reverse = Span(-difference.high, -difference.low)
        flow.facts[f"({b.key} - {a.key})"] = Fact(reverse.bounded(), reads)
    return flow


def _without(span: Span, other: Span) -> Span:
    if not other.single:
        return span
    return Span(span.low + (span.low == other.low), span.high - (span.high == other.low))


def _narrow(flow: Flow, number: Number, span: Span) -> None:
    """Keep the fact that a number lies in `span`, and what follows for its operands."""
    span = span.meet(number.span)
    if number.constant or number.writes or span == number.span or span.empty:
        return
    if number.key:
        known = flow.facts.get(number.key)
        flow.facts[number.key] = Fact(
            span.trusting(known.span).bounded() if known else span.bounded(), number.reads
        )
    match number.operator, number.operands:
        case "+", (a, b):
            _narrow(flow, a, spans.apply("-", span, b.span))
            _narrow(flow, b, spans.apply("-", span, a.span))
        case "-", (a, b):
            _narrow(flow, a, spans.apply("+", span, b.span))
            _narrow(flow, b, spans.apply("-", a.span, span))
        case "-", (a,):
            _narrow(flow, a, Span(-span.high, -span.low))
    if number.bounds:
        _narrow(flow, number.bounds, Span(-span.high, span.high))
