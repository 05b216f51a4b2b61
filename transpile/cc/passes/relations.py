"""Comparisons whose outcome follows from an earlier one of the same two values.

Intervals cannot say that `a < b`. So for each pair that is compared more than once, a forward
analysis tracks how the two may still be ordered, and a way into a test that settles it goes past:

        if a lo b goto L1 else L3       ->      if a lo b goto L2 else L3
    L1: if b hi a goto L2 else L3
"""

from collections import Counter
from collections.abc import Iterator

from transpile.cc import flow
from transpile.cc.intervals import NEGATED, SWAPPED
from transpile.cc.ir import Block, Function, Statement
from transpile.cc.trees import Expr, const, node

Pair = tuple[Expr, Expr]
Relations = dict[Pair, int]  # the cases that are still possible

# Two values stand in one of five cases: equal, or less or greater with sign and without.
_CASES = {"eq": 0b00001, "lt": 0b00110, "gt": 0b11000, "lo": 0b01010, "hi": 0b10100}
_ANY = 0b11111
_CASES |= {NEGATED[condition]: _ANY ^ cases for condition, cases in _CASES.items()}


def settle_tests(function: Function) -> None:
    """Skip each test on every way to it that settles it."""
    counts = Counter(pair for statement in function.statements() for pair in _pairs(statement))
    repeated = {pair for pair, count in counts.items() if count > 1}
    if not repeated:
        return
    headers = flow.headers(function)
    entering: dict[Block, Relations] = {function.blocks[0]: {}}
    exits: dict[Block, list[Block]] = {}
    pending = {function.blocks[0]}
    for block in flow.worklist(function.blocks, pending):
        known = entering[block]
        for statement in block.statements:
            known = _past(statement, known, repeated)
        exits[block] = []
        for to, there in _ways(block, known, repeated):
            while len(to.statements) == 1 and to not in headers:
                if len(onward := _ways(to, there, repeated)) != 1:
                    break
                to, there = onward[0]
            exits[block].append(to)
            before = entering.get(to, there)
            merged = {pair: before[pair] | there[pair] for pair in before if pair in there}
            if merged != entering.get(to):
                entering[to] = merged
                pending.add(to)
    for block, found in exits.items():
        block.exits = found
        if len(found) == 1:
            block.jump(found[0])
    flow.tidy(function)


def _pairs(statement: Statement) -> Iterator[Pair]:
    """The pairs that a statement asks or tells about."""
    args = statement.args
    if statement.kind == "branch":
        yield from ((args[0], args[1]), (args[1], args[0]))
    elif statement.kind == "store" and args[0].fixed and args[1].fixed:
        yield node("load", args[1].size, args[0]), args[1]
    elif statement.kind == "set" and statement.target and args[0].op == "sub":
        yield args[0].args[0], args[0].args[1]
        yield statement.target, const(0, args[0].size)


def _past(statement: Statement, known: Relations, repeated: set[Pair]) -> Relations:
    """What is known once a statement has run."""
    if statement.kind == "branch":
        return known
    after = {pair: cases for pair, cases in known.items() if not any(map(statement.changes, pair))}
    match list(_pairs(statement)):
        case [stored] if stored in repeated:
            after[stored] = _CASES["eq"]
        case [operands, difference] if not known.get(operands, _ANY) & _CASES["eq"]:
            after[difference] = _CASES["ne"]
    return after


def _ways(block: Block, known: Relations, repeated: set[Pair]) -> list[tuple[Block, Relations]]:
    """The exits that may be taken, each with what is known along it."""
    if block.end.kind != "branch":
        return [(to, known) for to in block.exits]
    (pair, swapped), ways = _pairs(block.end), []
    for to, holds in zip(
        block.exits, (block.end.condition, NEGATED[block.end.condition]), strict=True
    ):
        if known.get(pair, _ANY) & _CASES[holds]:
            told = ((pair, holds), (swapped, SWAPPED[holds]))
            news = {p: known.get(p, _ANY) & _CASES[c] for p, c in told if p in repeated}
            ways.append((to, known | news))
    return ways
