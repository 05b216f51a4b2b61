"""The optimiser: which passes run over the intermediate form, and in what order."""

from collections import Counter

from transpile.cc import flow
from transpile.cc.ir import Function, callees_first
from transpile.cc.passes.inline import inline_calls
from transpile.cc.passes.propagate import propagate
from transpile.cc.passes.sweep import delay_steps, sweep


def optimise(roots: list[Function]) -> list[Function]:
    """Returns the functions that are left, callees first."""
    for function in callees_first(roots):
        flow.tidy(function)
    functions = callees_first(roots)
    sites = Counter(callee for function in functions for callee in function.calls())
    for function in functions:
        delay_steps(function)
        inline_calls(function, sites)
        simplify(function)
    return callees_first(roots)


def simplify(function: Function) -> None:
    for _ in range(4):
        changed = propagate(function)
        sweep(function)
        if not changed:
            break
