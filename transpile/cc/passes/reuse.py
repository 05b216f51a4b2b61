"""Common subexpression elimination: a costly value that is at hand is not computed again.

A forward analysis finds the trees that are available on every way to each statement. Only those
that cost more than a variable would are kept:

    store p, (x * y) + 1                    held = x * y
    store q, x * y               ->         store p, held + 1
                                            store q, held
"""

from collections import Counter

from transpile.cc import flow
from transpile.cc.algebra import rebuild
from transpile.cc.ir import Block, Function, Statement, assign
from transpile.cc.trees import Expr, Var, split_offset

HELD = "held value"  # the name of a variable that saves computing something again
_WORTH_KEEPING = 8


def is_costly(expr: Expr) -> bool:
    """Whether reading it from a variable would be clearly cheaper."""
    if expr.op in ("zext", "sext") or (expr.size == 2 and split_offset(expr)[1]):
        return False
    return expr.weight + expr.size > _WORTH_KEEPING


def holder(expr: Expr) -> Var:
    return Var(HELD, expr.size, expr.anchor is not None, expr.interval)


def reuse_values(function: Function) -> bool:
    trees = {
        s: [e for arg in s.args for e in arg.walk() if is_costly(e)] for s in function.statements()
    }
    counts = Counter(expr for found in trees.values() for expr in found)
    for s in trees:  # `a[i] += 1` names one address twice, but the back end computes it once
        if s.kind == "store" and any(load.args == s.args[:1] for load in s.args[1].loads):
            counts.subtract(s.args[0].walk())
    repeated = {expr for expr, count in counts.items() if count > 1}
    if not repeated:
        return False

    def advance(statement: Statement, available: set[Expr]) -> set[Expr]:
        available = available | repeated.intersection(trees[statement])
        return {expr for expr in available if not statement.changes(expr)}

    entering: dict[Block, set[Expr]] = {function.blocks[0]: set()}
    before: dict[Statement, set[Expr]] = {}
    pending = {function.blocks[0]}
    for block in flow.worklist(function.blocks, pending):
        available = entering[block]
        for statement in block.statements:
            before[statement], available = available, advance(statement, available)
        for to in block.exits:
            if to not in entering or not entering[to] <= available:
                entering[to] = entering.get(to, available) & available
                pending.add(to)

    holders: dict[Expr, Var] = {}

    def note(expr: Expr, available: set[Expr]) -> None:
        if expr in available:
            holders[expr] = holders.get(expr) or holder(expr)
            return
        for arg in expr.args:
            note(arg, available)
        if expr in repeated:
            available.add(expr)

    def share(expr: Expr, available: set[Expr], output: list[Statement], at: Statement) -> Expr:
        if expr in available:
            return holders[expr]
        value = rebuild(expr, [share(arg, available, output, at) for arg in expr.args])
        if expr not in holders:
            return value
        available.add(expr)
        output.append(assign(holders[expr], value, at.location))
        return holders[expr]

    for statement in function.statements():
        available = set(before[statement])
        for arg in statement.args if trees[statement] else ():
            note(arg, available)
    for block in function.blocks if holders else ():
        output: list[Statement] = []
        for each in block.statements:
            if trees[each]:
                available = set(before[each])
                each.args = tuple([share(arg, available, output, each) for arg in each.args])
            output.append(each)
        block.statements = output
    return bool(holders)
