"""Objects in memory: which can become variables, which no pointer reaches, and who writes them.

All three follow from where an object's address appears. If it is only ever the address of a load
or a store, the object does not escape. A static of that kind is called sealed, and no store through
a pointer can change it. An automatic one is replaced by a variable for each of its members:

    store &point, x                         point = x
    store &point+2, y              ->       point.2 = y
    return load16(&point+2)                 return point.2
"""

from transpile.cc.algebra import rebuild
from transpile.cc.ir import Function
from transpile.cc.trees import Expr, Symbol, Var, reachable

Cell = tuple[Expr, int]  # an address, and the size that is read or written there


def _survey(function: Function) -> tuple[dict[Cell, Symbol], set[Symbol]]:
    """The cells that it reads or writes by name, and the objects that it points to."""
    cells: dict[Cell, Symbol] = {}
    exposed: set[Symbol] = set()

    def visit(expr: Expr, size: int = 0) -> None:
        if expr.op == "address" and expr.anchor:
            if size:
                cells[expr, size] = expr.anchor
            else:
                exposed.add(expr.anchor)
        for arg in expr.args:
            visit(arg, expr.size if expr.op == "load" else 0)

    for statement in function.statements():
        for index, arg in enumerate(statement.args):
            visit(arg, statement.args[1].size if statement.kind == "store" and not index else 0)
    return cells, exposed


def seal_statics(functions: list[Function], kept: list[Symbol]) -> None:
    """Mark the statics of which neither code, data nor another module has the address."""
    named: set[Symbol] = set()
    exposed = set(kept)
    for cells, found in map(_survey, functions):
        named.update(cells.values())
        exposed |= found
    for symbol in reachable([*named, *exposed]):
        exposed.update(value.anchor for value in symbol.data.values() if value.anchor)
    for symbol in named - exposed:
        symbol.sealed = symbol.defined and not symbol.local


def dissolve_locals(function: Function) -> bool:
    """Turn into variables each automatic object that is only used piece by piece, by name."""
    cells, exposed = _survey(function)
    cells = {cell: symbol for cell, symbol in cells.items() if symbol.local}
    owners: dict[tuple[Symbol, int], Cell] = {}
    for cell, symbol in cells.items():
        for byte in range(cell[1]):
            if owners.setdefault((symbol, cell[0].value + byte), cell) != cell:
                exposed.add(symbol)
    variables = {c: Var(symbol.name, c[1]) for c, symbol in cells.items() if symbol not in exposed}

    def rewrite(expr: Expr) -> Expr:
        found = variables.get((expr.args[0], expr.size)) if expr.op == "load" else None
        return found or (rebuild(expr, list(map(rewrite, expr.args))) if expr.loads else expr)

    for statement in function.statements() if variables else ():
        args = statement.args
        if statement.kind == "store" and (var := variables.get((args[0], args[1].size))):
            statement.kind, statement.target, statement.args = "set", var, args[1:]
        statement.rewrite(rewrite)
    return bool(variables)


def note_writes(function: Function) -> None:
    writes: set[Symbol | None] = set()
    function.writes = None
    for statement in function.statements():
        if statement.callee:
            if statement.callee.writes is None:
                return
            writes |= statement.callee.writes
        elif statement.kind in ("store", "poke"):
            writes.add(statement.args[0].anchor)
    function.writes = writes
