"""Range analysis: it settles comparisons, drops needless signs and makes words into bytes."""

from transpile.cc import flow, spans
from transpile.cc.algebra import comparison, low, rebuild, sext, substitute, zext
from transpile.cc.ir import Block, Function, Statement
from transpile.cc.spans import Span
from transpile.cc.trees import Expr, Var, const, split_offset

Known = dict[Expr, Span]  # of variables; one that is absent may hold anything

_LIMITS = (-32768, -32767, -128, -127, -1, 0, 1, 126, 127, 254, 255, 32766, 32767, 65534, 65535)
_CHEAPER_ON_BYTES = frozenset(("shr", "sar", "udiv", "sdiv", "umod", "smod"))


def span_of(expr: Expr, known: Known) -> Span:
    if expr.op == "var":
        return known.get(expr, expr.span)
    if expr.op == "load" or expr.vars.isdisjoint(known):
        return expr.span
    return spans.of_operation(expr.op, expr.size, *[span_of(arg, known) for arg in expr.args])


def step(statement: Statement, known: Known) -> None:
    if target := statement.target:
        span = span_of(statement.args[0], known) if statement.kind == "set" else target.span
        known[target] = span = spans.tighter(span, target.span)
        if span == target.span:
            del known[target]


def analyse(function: Function) -> dict[Block, Known]:
    """What is known on entering each block that can be reached."""
    live, limits = flow.liveness(function), _limits(function)
    number = {block: index for index, block in enumerate(function.blocks)}
    entering: dict[Block, Known] = {function.blocks[0]: dict(function.given)}
    pending = {0}
    while pending:
        pending.remove(index := min(pending))
        block = function.blocks[index]
        known = dict(entering[block])
        for statement in block.statements:
            step(statement, known)
        for way, to in enumerate(block.exits):
            edge = along(block.end, way, known)
            if edge is None:
                continue
            before = entering.get(to)
            merged: Known = {var: span for var, span in edge.items() if var in live[to]}
            if before is not None:
                merged = _merge(before, merged, limits if number[to] <= index else None)
            if merged != before:
                entering[to] = merged
                pending.add(number[to])
    return entering


def _limits(function: Function) -> dict[Expr, list[int]]:
    """For each variable, the bounds to try when a loop keeps widening its span."""
    limits: dict[Expr, list[int]] = {}
    for end in (block.end for block in function.blocks if block.end.kind == "branch"):
        if (bound := end.args[1]).op == "const":
            for var in end.args[0].vars:
                values = (bound.value, bound.signed_value)
                limits.setdefault(var, []).extend(v + d for v in values for d in (-1, 0, 1))
    return limits


def _merge(old: Known, new: Known, limits: dict[Expr, list[int]] | None) -> Known:
    merged = {}
    for var, span in old.items():
        if var not in new:
            continue
        if new[var] != span:
            lo, hi = both = spans.union(span, new[var], var.size)
            if limits is not None and both != span:
                stops = (*limits.get(var, ())[:24], *_LIMITS)
                lo = lo if lo == span[0] else max(stop for stop in stops if stop <= lo)
                hi = hi if hi == span[1] else min(stop for stop in stops if stop >= hi)
            span = spans.wrapped((lo, hi), var.size)
        if spans.tighter(var.span, span) != var.span:
            merged[var] = span
    return merged


def along(end: Statement, way: int, known: Known) -> Known | None:
    """What is known on leaving by an exit; None if it is never taken."""
    if end.kind != "branch":
        return known
    condition = spans.NEGATED[end.condition] if way else end.condition
    a, b = end.args
    first, second = span_of(a, known), span_of(b, known)
    known = dict(known)
    for expr, left in (
        (a, spans.assuming(condition, first, second, a.size)),
        (b, spans.assuming(spans.SWAPPED[condition], second, first, a.size)),
    ):
        if left is None:
            return None
        _learn(expr, left, known)
    return known


def _learn(expr: Expr, span: Span, known: Known) -> None:
    base, offset = split_offset(expr)
    if offset:
        _learn(base, (span[0] - offset, span[1] - offset), known)
    elif expr.op in ("zext", "sext"):
        _learn(expr.args[0], span, known)
    elif expr.op == "low":
        whole = span_of(expr.args[0], known)
        if spans.within(whole, 0, 255):
            _learn(expr.args[0], spans.unsigned(span, 1), known)
        elif spans.within(whole, -128, 127):
            _learn(expr.args[0], spans.signed(span, 1), known)
    elif expr.op == "var":
        known[expr] = spans.tighter(known.get(expr, expr.span), spans.wrapped(span, expr.size))


def apply_ranges(function: Function) -> None:
    """Rewrite the function in the light of its ranges, and tell its callees theirs."""
    entering = analyse(function)
    held: Known = {var: function.given.get(var, var.span) for var in function.parameters}
    for block, known in entering.items():
        for statement in block.statements:
            if statement.kind == "branch":
                _branch(block, known)
                continue
            if statement.callee:
                _tell(statement.callee, [span_of(arg, known) for arg in statement.args])
            args = tuple([_informed(arg, known) for arg in statement.args])
            step(statement, known)
            statement.args = args
            if target := statement.target:
                span = known.get(target, target.span)
                held[target] = spans.union(held.get(target, span), span, target.size)
    flow.tidy(function)
    _narrow(function, held)


def _tell(callee: Function, arguments: list[Span]) -> None:
    for parameter, span in zip(callee.parameters, arguments, strict=True):
        if not callee.has_unseen_calls:
            before = callee.given.get(parameter, span)
            callee.given[parameter] = spans.union(before, span, parameter.size)


def _branch(block: Block, known: Known) -> None:
    end = block.end
    ways = [to for way, to in enumerate(block.exits) if along(end, way, known) is not None]
    test = comparison(end.condition, *[_byte_wide(arg, known) for arg in end.args])
    if len(ways) == 1:
        block.jump(ways[0])
    elif isinstance(test, bool):
        block.jump(block.exits[not test])
    else:
        end.condition, end.args = test[0], test[1:]


def _informed(expr: Expr, known: Known) -> Expr:
    if expr.vars.isdisjoint(known):
        return expr
    span = span_of(expr, known)
    if span[0] == span[1] and expr.op != "var":
        return const(span[0], expr.size)
    op, args = expr.op, expr.args
    if op in ("sext", "sar", "sdiv", "smod"):
        positive = spans.mask(args[0].size) >> 1
        if all(spans.within(span_of(arg, known), 0, positive) for arg in args):
            op = {"sext": "zext", "sar": "shr", "sdiv": "udiv", "smod": "umod"}[op]
    dear = op in _CHEAPER_ON_BYTES or (op == "mul" and args[1].op != "const")
    inform = _byte_wide if dear else _informed
    return rebuild(expr, [inform(arg, known) for arg in args], op)


def _byte_wide(expr: Expr, known: Known) -> Expr:
    """The expression, written so that its form shows if it fits a byte."""
    return _widened(low(informed := _informed(expr, known)), span_of(expr, known), expr) or informed


def _widened(byte: Expr, span: Span, word: Expr) -> Expr | None:
    if word.size == 2 and spans.within(span, 0, 255):
        return zext(byte)
    return sext(byte) if word.size == 2 and spans.within(span, -128, 127) else None


def _narrow(function: Function, held: Known) -> None:
    """Give variables their spans. A word that fits a byte, or whose high byte is unread, is one."""
    unread = _high_byte_unread(function)
    renamed: dict[Expr | None, Var] = {}
    values: dict[Expr, Expr] = {}
    for var, span in held.items():
        assert isinstance(var, Var)
        if (span == var.span and var not in unread) or (
            function.has_unseen_calls and var in function.parameters
        ):
            continue
        byte = Var(var.name, 1, span=span)
        if word := _widened(byte, span, var) or (zext(byte) if var in unread else None):
            renamed[var], values[var] = byte, word
        else:
            renamed[var] = values[var] = Var(var.name, var.size, var.pointer, span)
    for statement in function.statements():
        if not statement.uses.isdisjoint(values):
            statement.rewrite(lambda arg: substitute(arg, values))
        if target := renamed.get(statement.target):
            statement.target = target
            if statement.kind == "set" and target.size == 1:
                statement.rewrite(low)
    function.parameters, function.given = [renamed.get(var, var) for var in function.parameters], {}


def _high_byte_unread(function: Function) -> set[Var]:
    unread = {var for var in function.parameters if var.size == 2}
    sources: dict[Var, list[Expr]] = {}
    pending: list[Expr] = []
    for statement in function.statements():
        target = statement.target
        if target and statement.kind == "set" and target.size == 2:
            sources.setdefault(target, []).append(statement.args[0])
            pending.append(low(statement.args[0]))
        else:
            pending += (*statement.args, *filter(None, [target]))
    unread |= set(sources)
    while pending and unread:
        expr = pending.pop()
        if isinstance(expr, Var):
            unread.discard(expr)
            pending += sources.pop(expr, ())
        elif not (expr.op == "low" and expr.args[0].op == "var") and not unread.isdisjoint(
            expr.vars
        ):
            pending += expr.args
    return unread
