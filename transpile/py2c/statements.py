"""The top layer of the walk: each kind of statement and of expression."""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from transpile.py2c.conditions import Test
from transpile.py2c.kinds import Integer, Kind, Unsupported
from transpile.py2c.loops import Loops
from transpile.py2c.numbers import Number, cast, constant, exact, stored
from transpile.py2c.rewrite import Reduction, jumps, may_act
from transpile.py2c.scope import Variable
from transpile.py2c.spans import TRUTH, Span
from transpile.py2c.values import Block, Flow, Known, Line, Value, comment, join

_INSTEAD: dict[type, str] = {
    **dict.fromkeys(
        [ast.ListComp, ast.SetComp, ast.DictComp], "a comprehension; write a `for` loop"
    ),
    **dict.fromkeys(
        [ast.List, ast.Dict, ast.Set],
        "a new collection; keep a list in a record, and set its items",
    ),
    **dict.fromkeys([ast.Try, ast.Raise], "an exception; test first, and return a flag"),
    **dict.fromkeys([ast.Global, ast.Nonlocal], "a global variable; keep it in a record"),
    **dict.fromkeys(
        [ast.Lambda, ast.FunctionDef, ast.ClassDef], "a nested definition; move it out"
    ),
    **dict.fromkeys([ast.Import, ast.ImportFrom], "an import in a function; move it to the top"),
    **dict.fromkeys([ast.Yield, ast.YieldFrom], "a generator; write the loop where it is used"),
    ast.GeneratorExp: "a generator, except in `any`, `all` or `sum`; write a `for` loop",
    ast.JoinedStr: "an f-string; draw the text and the number one after the other",
    ast.Tuple: "a tuple made at run time; use separate variables, or a record's fields",
}


def _refusal(node: ast.AST) -> Unsupported:
    advice = _INSTEAD.get(type(node), "this; see docs/python-subset.md for what it does take")
    return Unsupported(f"the console cannot take {advice}")


class Statements(Loops):
    result: Kind | None = None
    """What the function returns. For a number, `returned` gathers its span."""
    returned: Variable

    # Expressions

    def value(self, node: ast.expr) -> Value:
        try:
            return self._value(node)
        except Unsupported as problem:
            raise self.source.error(node, str(problem)) from None

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Name(name):
                return self.name(name)
            case ast.Attribute():
                return self.attribute(node)
            case ast.Constant(int(value)):
                written = self.source.lines[node.lineno - 1][node.col_offset : node.end_col_offset]
                is_hex = written.lower().startswith("0x") and value < 0x8000
                return constant(value, f"0x{value:02X}" if is_hex else "")
            case ast.Constant(value):
                return Known(value)
            case ast.Call():
                return self.call(node)
            case ast.Subscript():
                return self.subscript(node)
            case ast.BinOp(left, operator, right):
                a, b = map(self._operand, self.in_order([left, right]))
                return self.apply(operator, a, b, node)
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return self.as_number(self.test(node))
            case ast.UnaryOp(operator, operand):
                a = self._operand(self.value(operand))
                return self.apply_unary(operator, a, node)
            case ast.BoolOp():
                return self._either(node, 0)
            case ast.IfExp(test, yes, no):
                branches = [partial(self.value, yes), partial(self.value, no)]
                return self.choose(self.test(test), branches, node)
            case ast.NamedExpr(ast.Name(name), value):
                self.assign(name, self.value(value), node)
                return self.name(name)
            case ast.Tuple(parts):
                row = tuple(map(_constant, self.in_order(parts)))
                if ... not in row:
                    return Known(row, f"{self.function.__name__}_table")
            case Reduction():
                outer = self.statement_node
                for statement in node.body:
                    self._statement(statement)
                self.statement_node = outer
                return self.name(node.result.id)
        raise _refusal(node)

    def _operand(self, value: Value) -> Number:
        number = self.number(value)
        if number.letter:
            raise Unsupported("a letter is not a number; take its `ord`")
        return number

    def _either(self, node: ast.BoolOp, index: int) -> Value:
        """`and` or `or` for its value, which is that of the operand that settles it."""
        if not index and self._all_boolean(node):
            return self.as_number(self.test(node))
        part = node.values[index]
        value = self.value(part)
        if index == len(node.values) - 1:
            return value
        rest = partial(self._either, node, index + 1)
        if isinstance(node.op, ast.And) and isinstance(value, Number):
            return self.choose(self.truth(value, part), [rest, partial(constant, 0)], part)
        value = self.once(value, part)
        branches: list[Callable[[], Value]] = [lambda: value, rest]
        branches = branches[::-1] if isinstance(node.op, ast.And) else branches
        return self.choose(self.truth(value, part), branches, part)

    def _all_boolean(self, node: ast.BoolOp) -> bool:
        """Whether each operand is 0 or 1, found by a trial walk."""
        entry, mark, written = self.flow, len(self.log), len(self.written)
        self.reached = entry.copy()
        values = self.capture(lambda: [self.value(part) for part in node.values])[1]
        self.reached = entry
        del self.log[mark:], self.written[written:]
        return all(isinstance(value, Number) and value.span.within(TRUTH) for value in values)

    # Statements

    def statements(self, body: list[ast.stmt]) -> None:
        previous = 0
        for node in body:
            if not self.reached:
                return
            lines, _ = self.capture(self._statement, node)
            if lines and node.lineno > previous:
                spaced, above = self.source.comments_before(node)
                beside = self.source.comment_after(
                    getattr(node, "test", getattr(node, "iter", node))
                )
                self.lines += [Line("")] * (spaced and bool(self.lines))
                self.lines += comment("\n".join(filter(None, [above, beside])))
            self.lines += lines
            previous = node.end_lineno or 0

    def _statement(self, node: ast.stmt) -> None:
        self.statement_node = node
        try:
            match node:
                case ast.Expr(value):
                    self.discard(self.value(value))
                case ast.Assign(targets, value):
                    self._assign(targets, value, node)
                case ast.AnnAssign(target, annotation, value):
                    self._annotate(target, ast.unparse(annotation))
                    if value:
                        self._assign([target], value, node)
                case ast.AugAssign():
                    self._update(node)
                case ast.If():
                    self._if(self.test(node.test), node.body, partial(self.statements, node.orelse))
                case ast.Match():
                    self._match(node)
                case ast.While():
                    self.while_loop(node)
                case ast.For():
                    self.for_loop(node)
                case ast.Return(value):
                    self._return(self.value(value) if value else Known(None), node)
                case ast.Break() | ast.Continue():
                    exits, is_break = self.exits[-1], isinstance(node, ast.Break)
                    (exits.breaks if is_break else exits.continues).append(self.flow)
                    self.emit("break;" if is_break else "continue;")
                    self.reached = None
                case ast.Assert(condition):
                    self._assume(condition)
                case ast.Pass():
                    pass
                case _:
                    raise _refusal(node)
        except Unsupported as problem:
            raise self.source.error(node, str(problem)) from None

    def _assume(self, condition: ast.expr) -> None:
        """Python checks an assertion, so the C need not, and may count on it."""
        mark, written = len(self.log), len(self.written)
        _, test = self.capture(self.test, condition)
        acts = any(not name.startswith("$") for name in self.written[written:])
        if acts or may_act(condition, by_call=False):
            raise Unsupported("an assertion is left out of the C, so it must change nothing")
        del self.log[mark:]
        self.reached = test.yes

    def _annotate(self, target: ast.expr, annotation: str) -> None:
        if isinstance(target, ast.Name) and annotation != "Final":
            kind = self.program.annotation(annotation, self.source.name)
            if kind and self.declared.setdefault(target.id, kind) != kind:
                raise Unsupported(f"{target.id} already has another annotation; use a new name")

    def _assign(self, targets: list[ast.expr], source: ast.expr, node: ast.stmt) -> None:
        match targets, source:
            case [ast.Tuple(parts)], ast.Tuple(sources):
                if len(parts) != len(sources):
                    raise Unsupported(f"{len(sources)} values cannot go to {len(parts)} targets")
                self._assign_together(parts, sources, node)
            case _:
                value = self.value(source)
                if len(targets) > 1:
                    value = self.keep(value, source, "value")
                for target in targets:
                    self.unpack(target, value, node)

    def _assign_together(
        self, targets: list[ast.expr], sources: list[ast.expr], node: ast.stmt
    ) -> None:
        """`a, b = b, a`: a value is copied first only if an earlier store would change it."""
        values = self.in_order(sources)
        busy = any(value.writes for value in values)
        entry, mark, written = self.flow, len(self.log), len(self.written)
        self.reached = entry.copy()
        stale = []
        for target, value in zip(targets, values, strict=True):
            stale.append(busy or not value.reads.isdisjoint(self.written[written:]))
            self.capture(self.unpack, target, value, node)
        self.reached = entry
        del self.log[mark:]
        for index, source in enumerate(sources):
            if stale[index]:
                values[index] = self.keep(values[index], source, "old")
        for target, value in zip(targets, values, strict=True):
            self.unpack(target, value, node)

    def _update(self, node: ast.AugAssign) -> None:
        target = node.target
        place = None if isinstance(target, ast.Name) else self.place(target)
        old = self.read_place(place) if place else self.value(target)
        mark = len(self.written)
        a, b = map(self._operand, self.in_order([target, node.value], [old]))
        if place and not place.reads.isdisjoint(self.written[mark:]):
            raise Unsupported("the right side changes which place this is; work it out first")
        new = self.apply(node.op, a, b, node)
        if place:
            self.store(place, new, node)
        else:
            self.unpack(target, new, node)

    def _if(self, test: Test, body: list[ast.stmt], otherwise: partial[None]) -> None:
        if test.decided:
            self.reached = test.yes or test.no
            self.statements(body) if test.yes else otherwise()
            return
        heading, end = partial(Line, origin=self.statement_node.lineno), self.line("}")
        self.reached = test.yes
        first, _ = self.capture(self.statements, body)
        after, self.reached = self.reached, test.no
        second, _ = self.capture(otherwise)
        self.reached = join(after, self.reached)
        if not first and not second and not test.writes:
            return
        term, first, second = (test.term, first, second) if first else (test.opposite, second, [])
        self.lines += [heading(f"if ({term.text}) {{"), first]
        if _is_one_if(second):
            line = second[0]
            assert isinstance(line, Line)
            self.lines += [line._replace(text=f"}} else {line.text}"), *second[1:]]
        else:
            self.lines += [heading("} else {"), second, end] if second else [end]

    def _match(self, node: ast.Match) -> None:
        subject = self.value(node.subject)
        options = [self._options(case.pattern) for case in node.cases]
        labels = [[self._scalar(o, subject) for o in row or []] for row in options]
        if not all(label.constant for row in labels for label in row):
            raise Unsupported("a case must be a constant; use `if`")
        # In C a `break` would leave the switch, and CMOC miscompiles a `continue` in one.
        plain = not any(case.guard or jumps(case.body) for case in node.cases)
        if plain and sum(map(len, labels)) > 1 and not self.number(subject).constant:
            self._switch(self.number(subject), labels, node)
        else:
            risky = may_act(*(case.guard for case in node.cases))
            subject = self.keep(subject, node, "subject") if risky else self.once(subject, node)
            self._cases(subject, options, node, 0)

    def _options(self, pattern: ast.pattern) -> list[Value] | None:
        """The values that a pattern matches, or None for any."""
        match pattern:
            case ast.MatchValue(value):
                return [self.value(value)]
            case ast.MatchSingleton(bool()):
                raise self.source.error(pattern, "this tells True from 1, and C cannot; use `if`")
            case ast.MatchAs(None, None):
                return None
            case ast.MatchOr(patterns):
                rows = [self._options(each) for each in patterns]
                return None if None in rows else [value for row in rows for value in row or []]
        raise self.source.error(pattern, "a pattern must be constants joined by `|`, or `_`")

    def _cases(
        self, subject: Value, options: list[list[Value] | None], node: ast.Match, index: int
    ) -> None:
        """A `match` from one case on, as a chain of `if`."""
        if index == len(node.cases):
            return
        case, row = node.cases[index], options[index]
        self.statement_node = case.pattern
        if isinstance(subject, Number):
            subject = self.recall(replace(subject), subject.key)
        steps = [partial(self.one_of, subject, row, node) if row else partial(self.settle, True)]
        steps += [partial(self.test, case.guard)] if case.guard else []
        rest = partial(self._cases, subject, options, node, index + 1)
        self._if(self.chain(True, steps, case), case.body, rest)

    def _switch(self, subject: Number, labels: list[list[Number]], node: ast.Match) -> None:
        ctype, span = self.width(node.subject, subject), subject.span
        entry, seen = self.flow, set[int]()
        ends: list[Flow | None] = []
        lines: Block = [self.line(f"switch ({exact(subject, ctype).text}) {{")]
        for case, row in zip(node.cases, labels, strict=True):
            fresh = {n.span.low: n for n in row if n.span.within(span) and n.span.low not in seen}
            if row and not fresh:
                continue
            self.reached = entry.copy()
            if fresh:
                self.learn(subject, Span(min(fresh), max(fresh)))
            seen |= fresh.keys()
            last = not row or len(seen) > span.high - span.low
            names = ", ".join(label.term.text for label in row)
            heads = [f"case {label.term.text}:" for label in fresh.values()]
            heads = [f"default: /* {names} */" if row else "default:"] if last else heads
            body, _ = self.capture(self.statements, case.body)
            body += [Line("break;", case.pattern.lineno)] if self.reached or not body else []
            lines += [*(Line(head, case.pattern.lineno) for head in heads), body]
            ends.append(self.reached)
            if last:
                break
        else:
            ends.append(entry)
        self.statement_node, self.reached = node, join(*ends)
        self.lines += [*lines, self.line("}")]

    def _return(self, value: Value, node: ast.stmt) -> None:
        kind = self.result
        if isinstance(kind, Integer):
            number = self.checked(self.number(value), kind, node)
            self.holds(self.returned, span := number.span.trusting(kind.span))
            self.width(node, replace(number, span=span))
            term = stored(number, self.returned.ctype)
            # CMOC will not narrow a result, and takes a negative constant for a word.
            if self.returned.ctype.bits == 8 and not (term.ctype or number.constant):
                term = cast(self.returned.ctype, term)
            self.emit(f"return {term.text};")
        elif kind and not self.program.dropped(kind):
            self.emit(f"return {self.convert(value, kind, node).text};")
        elif kind or value == Known(None):
            if node is not self.body[-1]:
                self.emit("return;")
        else:
            raise Unsupported("this function returns a value, so it needs `-> u8` or the like")
        self.reached = None


def _constant(value: Value) -> object:
    """A value as a Python object, or `...` if it is known only at run time."""
    if isinstance(value, Number) and value.constant:
        with suppress(ValueError):
            return (value.names or int)(value.span.low)
    return value.value if isinstance(value, Known) else ...


def _is_one_if(block: Block) -> bool:
    texts = [entry.text for entry in block if isinstance(entry, Line)]
    return (
        bool(texts)
        and texts[0].startswith("if (")
        and texts[-1] == "}"
        and all(t.startswith("} else") for t in texts[1:-1])
    )
