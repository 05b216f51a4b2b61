"""`match` on constants: a C `switch` where it can be, and else a chain of `if`."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from transpile.py2c.body.arithmetic import Arithmetic
from transpile.py2c.body.comparisons import Comparisons
from transpile.py2c.body.conditions import Conditions
from transpile.py2c.body.conversions import RUN_TIME, constant_of
from transpile.py2c.body.operands import Operands
from transpile.py2c.body.output import Output
from transpile.py2c.body.rewrite import jumps, may_act
from transpile.py2c.body.temporaries import Temporaries
from transpile.py2c.body.tests import Tests
from transpile.py2c.c import printer, tree
from transpile.py2c.c.tree import Block
from transpile.py2c.kinds import Unsupported
from transpile.py2c.model.flow import Flow, join
from transpile.py2c.model.numbers import Number
from transpile.py2c.model.values import Value
from transpile.py2c.model.widths import exact
from transpile.py2c.spans import Span, ctype_of

Options = list[Value] | None
"""The values that a pattern matches, or None for any."""


@dataclass
class Matches:
    out: Output
    temporaries: Temporaries
    arithmetic: Arithmetic
    conditions: Conditions
    comparisons: Comparisons
    operands: Operands
    tests: Tests
    block: Callable[[list[ast.stmt]], None]

    def match(self, node: ast.Match) -> None:
        subject = self.operands.value(node.subject)
        options = [self._options(case.pattern) for case in node.cases]
        # In C a `break` would leave the switch, and CMOC miscompiles a `continue` in one.
        is_plain = not any(case.guard or jumps(case.body) for case in node.cases)
        if (
            is_plain
            and isinstance(subject, Number)
            and not subject.constant
            and ctype_of(subject.span, 16)
        ):
            labels = [
                [self.comparisons.beside(each, subject) for each in row or []] for row in options
            ]
            if sum(map(len, labels)) > 1:
                self._switch(subject, labels, node)
                return
        is_risky = may_act(*(case.guard for case in node.cases))
        subject = (
            self.temporaries.keep(subject, "subject")
            if is_risky
            else self.temporaries.once(subject)
        )
        self._cases(subject, list(zip(node.cases, options, strict=True)))

    def _options(self, pattern: ast.pattern) -> Options:
        with self.out.at(pattern):
            match pattern:
                case ast.MatchValue(node):
                    if constant_of(value := self.operands.value(node)) is RUN_TIME:
                        raise Unsupported("a case must be a constant; use `if`")
                    return [value]
                case ast.MatchSingleton(bool()):
                    raise Unsupported("this tells True from 1, and C cannot; use `if`")
                case ast.MatchAs(None, None):
                    return None
                case ast.MatchOr(patterns):
                    rows = [self._options(each) for each in patterns]
                    return None if None in rows else [value for row in rows for value in row or []]
            raise Unsupported("a pattern must be constants joined by `|`, or `_`")

    def _cases(self, subject: Value, cases: list[tuple[ast.match_case, Options]]) -> None:
        """Some cases, as a chain of `if`."""
        if not cases:
            return
        case, row = cases[0]
        if isinstance(subject, Number):
            subject = self.out.flow.recall(subject, subject.key)
        with self.out.at(case.pattern):
            steps = [partial(self.comparisons.one_of, subject, row)] if row else []
            guards = [partial(self.tests.lenient, case.guard)] if case.guard else []
            test = self.conditions.all_of([*steps, *guards])
            self.conditions.branch(
                test, partial(self.block, case.body), partial(self._cases, subject, cases[1:])
            )

    def _switch(self, subject: Number, labels: list[list[Number]], node: ast.Match) -> None:
        span, entry, seen = subject.span, self.out.flow, set[int]()
        ends: list[Flow | None] = []
        branches: Block = []
        for case, row in zip(node.cases, labels, strict=True):
            fresh = {n.span.low: n for n in row if n.span.within(span) and n.span.low not in seen}
            if row and not fresh:
                continue
            seen |= fresh.keys()
            flow = (
                entry.knowing(subject.key, Span(min(fresh), max(fresh)), subject.reads)
                if fresh
                else entry
            )
            (code, end), _ = self.out.branch(flow, self.block, case.body)
            line, nodes = case.pattern.lineno, [label.term.node for label in fresh.values()]
            code += [tree.break_(line)] if end or not code else []
            ends.append(end)
            if not row or len(seen) > span.high - span.low:
                names = tree.comment(", ".join(map(printer.text, nodes)))
                branches += tree.case([], names + code, line)
                break
            branches += tree.case(nodes, code, line)
        else:
            ends.append(entry)
        self.out.emit(
            tree.switch(
                exact(subject, self.arithmetic.width(subject)).node, branches, self.out.line
            )
        )
        self.out.go_on(join(*ends))
