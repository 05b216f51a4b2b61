"""Register promotion: a global pointer that some code keeps stepping becomes a variable there.

    store load16(&out), x                       out.2 = load16(&out)
    store &out, load16(&out) + 1       ->       store out.2, x
    store load16(&out), y                       store out.2 + 1, y
    store &out, load16(&out) + 1                store &out, out.2 + 2

This is safe where nothing else can see the global meanwhile: no pointer reaches it, and there is no
call. The code is a whole function if that calls nothing, and otherwise each loop that does not.
"""

from collections import Counter

from transpile.cc import flow
from transpile.cc.algebra import load, substitute
from transpile.cc.ir import Block, Function, Statement, assign
from transpile.cc.trees import Expr, Var, split_offset


def promote_pointers(function: Function) -> bool:
    if not function.calls():
        return _promote(function, list(function.blocks), bool(flow.loops(function)))
    done: set[Block] = set()
    for loop in reversed(flow.loops(function)):
        calls = any(statement.callee for statement in loop.statements())
        if not calls and loop.header not in done and _promote(function, loop.blocks, True):
            done.update(loop.blocks)
    if done:
        flow.order(function)
        flow.tidy(function)
    return bool(done)


def _promote(function: Function, region: list[Block], repeats: bool) -> bool:
    """`region` starts with the one block by which it is entered."""
    statements = [statement for block in region for statement in block.statements]
    cells = _stepped_pointers(statements, 1 if repeats else 2)
    if not cells:
        return False
    variables = {where: Var("pointer", 2, pointer=True) for where in cells}
    values: dict[Expr, Expr] = {load(where, 2): var for where, var in variables.items()}
    for each in statements:
        if each.kind == "store" and (var := variables.get(each.args[0])):
            each.kind, each.target, each.args = "set", var, each.args[1:]
        each.rewrite(lambda arg: substitute(arg, values))
    location = statements[0].location

    def loads() -> list[Statement]:
        return [assign(var, load(where, 2), location) for where, var in variables.items()]

    def stores() -> list[Statement]:
        return [Statement("store", location, pair) for pair in variables.items()]

    if region[0] is function.blocks[0]:
        region[0].statements[:0] = loads()
    else:
        outside = [block for block in function.blocks if block not in region]
        flow.split_edges(function, outside, region[0], loads())
    for to in dict.fromkeys(to for block in region for to in block.exits if to not in region):
        flow.split_edges(function, region, to, stores())
    for block in region:
        block.statements[-1:-1] = [] if block.exits else stores()
    return True


def _stepped_pointers(statements: list[Statement], least: int) -> list[Expr]:
    """The addresses of the sealed words that are stored often enough, and that address memory."""
    stored = Counter(s.args[0] for s in statements if s.kind == "store" and s.args[1].size == 2)
    cells = [(s.args[0], s.args[1].size) for s in statements if s.kind == "store"]
    cells += [(e.args[0], e.size) for s in statements for arg in s.args for e in arg.loads]
    bases = {split_offset(where)[0] for where, _ in cells}
    copies = {s.args[0] for s in statements if s.kind == "set" and s.target in bases}
    return [
        where
        for where, count in stored.items()
        if count >= least and where.op == "address" and where.anchor and where.anchor.sealed
        if load(where, 2) in bases | copies
        if all(
            (other, size) == (where, 2) or not -size < other.value - where.value < 2
            for other, size in cells
            if other.anchor is where.anchor
        )
    ]
