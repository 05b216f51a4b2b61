"""Recursion: what must outlast a call that may come back into the function goes on the stack.

Variables have fixed addresses, even here, so that they stay quick. Those that are live across a
call within the function's cycle are pushed before it and pulled after it:

    t = call fib(n - 1)                   push n
    u = call fib(n - 2)          ->       t = call fib(n - 1)
    return t + u                          pull n
                                          push t
                                          u = call fib(n - 2)
                                          pull t
                                          return t + u

An array, or a variable whose address is taken, cannot be moved like that, since a deeper call may
point to it. All such objects lie in one block that each call reserves on the stack.
"""

from transpile.cc import flow
from transpile.cc.algebra import plus, substitute
from transpile.cc.ir import Function, Statement, assign
from transpile.cc.trees import Expr, Symbol, Var, const


def use_stack(function: Function) -> None:
    _reserve_objects(function)
    live = flow.liveness(function)
    for block in function.blocks:
        reverse: list[Statement] = []
        for statement, after in flow.backwards(block, live):
            saved = sorted(after - {statement.target}) if statement.callee in function.cycle else []
            reverse += [Statement("pull", statement.location, target=var) for var in saved]
            reverse.append(statement)
            reverse += [Statement("push", statement.location, (var,)) for var in reversed(saved)]
        block.statements = reverse[::-1]


def _reserve_objects(function: Function) -> None:
    base, size = Var("frame", 2, pointer=True), 0
    offsets: dict[Symbol, int] = {}
    moved: dict[Expr, Expr] = {}
    for expr in (e for each in function.statements() for arg in each.args for e in arg.walk()):
        if expr.op == "address" and (symbol := expr.anchor) and symbol.local:
            if symbol not in offsets:
                offsets[symbol], size = size, size + symbol.size
            moved[expr] = plus(base, offsets[symbol] + expr.value)
    if not moved:
        return
    for statement in function.statements():
        statement.rewrite(lambda arg: substitute(arg, moved))
    entry = function.blocks[0].statements
    entry.insert(0, Statement("reserve", entry[0].location, (const(size, 2),), base))
    for block in function.blocks:
        if (end := block.end).kind == "return":
            results = [Var("result", arg.size, function.returns_pointer) for arg in end.args]
            block.statements[-1:-1] = map(assign, results, end.args, [end.location])
            block.statements.insert(-1, Statement("release", end.location, (const(size, 2),)))
            end.args = tuple(results)
