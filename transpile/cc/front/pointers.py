"""Pointers to functions, by defunctionalisation.

The compiler sees the whole program, so it knows every function whose address is taken. It gives
each a number from 1, which serves as the pointer. A call through a pointer becomes a call of a
dispatcher, which is written last and chooses among the functions of the right signature:

    handler(x)   ->   call_pointer(handler, x)

    call_pointer(which, x):  switch (which) { case 1: return walk(x); case 2: return fly(x); }

Every call is then direct, so the later passes know the whole call graph, and each function keeps
its own calling convention. A pointer that is null, or to a function of another signature, stops
the program in an endless loop.
"""

from transpile.cc import algebra
from transpile.cc.front.builder import Builder
from transpile.cc.front.ctype import Type
from transpile.cc.ir import Block, Function, SourceLine
from transpile.cc.trees import Expr, Var, const

# The kind and width of a function's result and parameters. Signs and targets do not count.
Signature = tuple[tuple[str, int], ...]


class FunctionPointers:
    def __init__(self) -> None:
        self._taken: dict[Function, tuple[int, Signature]] = {}
        self._dispatchers: dict[Signature, tuple[Function, SourceLine]] = {}

    def take(self, function: Function, type: Type) -> Expr:
        """The pointer to a function."""
        number, _ = self._taken.setdefault(function, (len(self._taken) + 1, _signature(type)))
        return const(number, 2)

    def dispatcher(self, type: Type, location: SourceLine) -> Function:
        """The function that takes a pointer of some type and its arguments, and makes the call."""
        fresh = Function("call_pointer", returns_pointer=type.target.kind == "pointer")
        return self._dispatchers.setdefault(_signature(type), (fresh, location))[0]

    def write_dispatchers(self) -> None:
        for signature, (function, location) in self._dispatchers.items():
            self._write(Builder(function, location), signature)

    def _write(self, code: Builder, signature: Signature) -> None:
        (result, width), *parameters = signature
        args = [
            Var("argument", 1 if size == 1 else 2, pointer=kind != "int")
            for kind, size in parameters + [("pointer", 2)] * (result == "record")
            for _ in range(2 if size == 4 else 1)
        ]
        code.function.parameters = [which := Var("which", 2), *args]
        callees = {n: callee for callee, (n, its) in self._taken.items() if its == signature}
        cases, stop = {number: Block() for number in callees}, Block()
        subject = algebra.low(which) if len(self._taken) < 256 else which
        code.dispatch(subject, list(cases.items()), stop)
        for number, block in cases.items():
            code.start(block)
            value = code.call(callees[number], args, min(width, 2), result == "pointer")
            code.finish("return", [], *[value] * bool(width))
        code.start(stop)
        code.jump(stop)


def _signature(type: Type) -> Signature:
    types = type.target, *type.parameters
    return tuple(("int" if each.is_integer else each.kind, each.width) for each in types)
