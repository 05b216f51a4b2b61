"""Python to plainer Python: generators become loops before a function is translated."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)


class Reduction(ast.expr):
    """Statements that leave a value in a variable: what is left of `any`, `all` or `sum`."""

    _fields = ("body", "result")
    body: list[ast.stmt]
    result: ast.Name


def simplify(function: ast.FunctionDef) -> None:
    """Rid a function of generators, in place."""
    _Simplifier(list(ast.walk(function))).generic_visit(function)


def stored_names(*trees: ast.AST) -> Counter[str]:
    """How often each variable is assigned."""
    return Counter(
        node.id
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    )


class Census:
    """How a function's body uses its variables."""

    def __init__(self, body: list[ast.stmt]) -> None:
        self.assignments: Counter[str] = Counter()
        self._heads: set[str] = set()
        self._spoilt: set[str] = set()
        self._visit(body, frozenset())
        self.loop_only = self._heads - self._spoilt
        """Those that live only within `for` loops, and change only at their heads. They can be
        the C loop's own counter or pointer, which runs one step past the end."""

    def _visit(self, node: object, bound: frozenset[str]) -> None:
        if isinstance(node, ast.Name):
            is_store = isinstance(node.ctx, ast.Store)
            if is_store:
                self.assignments[node.id] += 1
            if is_store == (node.id in bound):
                self._spoilt.add(node.id)
        elif isinstance(node, ast.For):
            names = stored_names(node.target)
            self.assignments += names
            self._heads |= names.keys()
            self._spoilt |= names.keys() & bound
            for part in ast.walk(node.target):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load):
                    self._visit(part, bound)
            self._visit([node.iter, node.orelse], bound)
            self._visit(node.body, bound.union(names))
        elif isinstance(node, ast.AST):
            for name in node._fields:
                self._visit(getattr(node, name, None), bound)
        elif isinstance(node, list):
            for part in node:
                self._visit(part, bound)


def may_act(*trees: ast.AST | None, by_call: bool = True) -> bool:
    """Whether some expressions hold a walrus or, if that matters, a call."""
    actions = (ast.Call, ast.NamedExpr) if by_call else ast.NamedExpr
    return any(isinstance(node, actions) for tree in trees if tree for node in ast.walk(tree))


def jumps(body: list[ast.stmt]) -> bool:
    """Whether these statements can `break` or `continue` a loop around them."""

    def visit(node: ast.AST) -> bool:
        if isinstance(node, ast.For | ast.While):
            return any(map(visit, node.orelse))
        return isinstance(node, ast.Break | ast.Continue) or any(
            map(visit, ast.iter_child_nodes(node))
        )

    return any(map(visit, body))


def _at(node: Node, place: ast.AST) -> Node:
    return ast.fix_missing_locations(ast.copy_location(node, place))


def _names_outside_generators(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, ast.arg):
        yield node.arg
    else:
        own = stored_names(node.generators[0].target) if isinstance(node, ast.GeneratorExp) else ()
        for child in ast.iter_child_nodes(node):
            yield from (name for name in _names_outside_generators(child) if name not in own)


class _Simplifier(ast.NodeTransformer):
    def __init__(self, nodes: list[ast.AST]) -> None:
        self.taken = {node.id for node in nodes if isinstance(node, ast.Name)}
        self.taken |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        self.visible = set(_names_outside_generators(nodes[0]))

    def visit_Return(self, node: ast.Return) -> ast.AST | list[ast.stmt]:
        """`return any(...)` returns from within the loop."""
        call, negated = _without_not(node.value)
        if call and _reducer(call) in ("any", "all"):
            found = (_reducer(call) == "any") != negated
            loop = self._search(call, [ast.Return(ast.Constant(found))])
            return [_at(loop, node), _at(ast.Return(ast.Constant(not found)), call)]
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        """Conditions that need statements of their own are unfolded, to spare a flag."""
        if node.orelse:
            return self.generic_visit(node)
        if isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And):
            for index, part in list(enumerate(node.test.values))[1:]:
                if any(isinstance(n, ast.GeneratorExp | ast.NamedExpr) for n in ast.walk(part)):
                    rest = _conjunction(node.test.values[index:])
                    node.body = [_at(ast.If(rest, node.body, []), part)]
                    node.test = _conjunction(node.test.values[:index])
                    break
        call, negated = _without_not(node.test)
        if call and _reducer(call) == ("all" if negated else "any") and not jumps(node.body):
            self.generic_visit(body := ast.Module(node.body, []))
            leaves = isinstance(body.body[-1], ast.Return)
            return _at(self._search(call, body.body + ([] if leaves else [ast.Break()])), node)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        reducer = _reducer(node)
        if not reducer:
            return self.generic_visit(node)
        name = self._fresh({"any": "found", "all": "every", "sum": "total"}[reducer])

        def assign(value: int) -> ast.stmt:
            return ast.Assign(
                [ast.Name(name, ast.Store())], ast.Constant(value), lineno=node.lineno
            )

        if reducer == "sum":
            loop, element = self._loop(node)
            add = ast.AugAssign(ast.Name(name, ast.Store()), ast.Add(), element)
            body = [assign(0), _filled(loop, add)]
        else:
            found = reducer == "any"
            body = [assign(not found), self._search(node, [assign(found), ast.Break()])]
        reduction = Reduction()
        reduction.body, reduction.result = body, ast.Name(name, ast.Load())
        return _at(reduction, node)

    def _search(self, call: ast.Call, then: list[ast.stmt]) -> ast.For:
        """A loop that does `then` at the item that settles an `any` or an `all`."""
        loop, element = self._loop(call)
        test = element if _reducer(call) == "any" else _at(ast.UnaryOp(ast.Not(), element), element)
        return _filled(loop, ast.If(test, then, []))

    def _loop(self, call: ast.Call) -> tuple[ast.For, ast.expr]:
        """The generator's loop, with its filters and no body yet, and its element."""
        generator = call.args[0]
        assert isinstance(generator, ast.GeneratorExp)
        (clause,) = generator.generators
        names = {n: self._fresh(n) if n in self.visible else n for n in stored_names(clause.target)}
        for part in (clause.target, generator.elt, *clause.ifs):
            for node in ast.walk(part):
                if isinstance(node, ast.Name):
                    node.id = names.get(node.id, node.id)
        outer, self.visible = self.visible, self.visible | set(names.values())
        self.generic_visit(generator)
        self.visible = outer
        filters: list[ast.stmt] = [ast.If(_conjunction(clause.ifs), [], [])] if clause.ifs else []
        return ast.For(clause.target, clause.iter, filters, [], lineno=call.lineno), generator.elt

    def _fresh(self, hint: str) -> str:
        name, number = hint, 1
        while name in self.taken:
            number += 1
            name = f"{hint}{number}"
        self.taken.add(name)
        return name


def _filled(loop: ast.For, statement: ast.stmt) -> ast.For:
    match loop.body:
        case [ast.If() as guard]:
            guard.body.append(statement)
        case _:
            loop.body.append(statement)
    return loop


def _conjunction(parts: list[ast.expr]) -> ast.expr:
    return parts[0] if len(parts) == 1 else _at(ast.BoolOp(ast.And(), parts), parts[0])


def _without_not(node: ast.expr | None) -> tuple[ast.Call | None, bool]:
    match node:
        case ast.UnaryOp(ast.Not(), ast.Call() as call):
            return call, True
    return (node if isinstance(node, ast.Call) else None), False


def _reducer(call: ast.Call) -> str:
    match call:
        case ast.Call(ast.Name("any" | "all" | "sum" as name), [ast.GeneratorExp(_, [_])], []):
            return name
    return ""
