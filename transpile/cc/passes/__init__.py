"""The optimiser: which passes run over the intermediate form, and in what order.

inline, signatures, objects    calls, and what lies in memory
propagate, ranges, relations   what is known of values
loops, lower, reuse            cheaper ways to the same values
sweep, webs                    fewer assignments and variables
"""

from collections import Counter

from transpile.cc import flow
from transpile.cc.calls import callees_first, mark_cycles
from transpile.cc.ir import Function, Statement
from transpile.cc.passes.inline import inline_calls
from transpile.cc.passes.loops import optimise_loops
from transpile.cc.passes.lower import lower
from transpile.cc.passes.objects import dissolve_locals, note_writes, seal_statics
from transpile.cc.passes.propagate import propagate
from transpile.cc.passes.ranges import apply_ranges
from transpile.cc.passes.recursion import use_stack
from transpile.cc.passes.relations import settle_tests
from transpile.cc.passes.reuse import reuse_values
from transpile.cc.passes.signatures import bind_constants, narrow_result, trim_parameters
from transpile.cc.passes.sweep import delay_steps, sweep
from transpile.cc.passes.webs import coalesce, split_webs
from transpile.cc.trees import Symbol


def optimise(roots: list[Function], kept: list[Symbol]) -> list[Function]:
    """Returns the functions that are left, callees first."""
    for function in callees_first(roots):
        flow.tidy(function)
    mark_cycles(roots)
    _upwards(callees_first(roots))
    seal_statics(callees_first(roots), kept)
    mark_cycles(roots)
    _downwards(callees_first(roots))
    mark_cycles(roots)
    functions = callees_first(roots)
    for function in functions:
        sweep(function)
        coalesce(function)
        if function.cycle:
            use_stack(function)
    return functions


def _upwards(functions: list[Function]) -> None:
    """What a function gains from knowing its callees."""
    sites = Counter(callee for function in functions for callee in function.calls())
    heat = flow.heat(functions)
    callers: dict[Function, list[Function]] = {function: [] for function in functions}
    for function in functions:
        for callee in dict.fromkeys(function.calls()):
            callers.setdefault(callee, []).append(function)
    for function in functions:
        delay_steps(function)
        inline_calls(function, sites, heat[function])
        _simplify(function)
        note_writes(function)
        if not function.kept:
            narrow_result(function, callers[function])


def _downwards(functions: list[Function]) -> None:
    """What a function gains from knowing its callers."""
    calls: dict[Function | None, list[Statement]] = {}
    for function in reversed(functions):
        all_seen = not function.has_unseen_calls
        if all_seen and function not in calls:
            continue
        if all_seen and bind_constants(function, calls[function]):
            _simplify(function)
        split_webs(function)
        apply_ranges(function)
        _simplify(function)
        if optimise_loops(function):
            _simplify(function)
        settle_tests(function)
        lower(function)
        reuse_values(function)
        if all_seen:
            trim_parameters(function, calls[function])
        for statement in function.statements():
            calls.setdefault(statement.callee, []).append(statement)


def _simplify(function: Function) -> None:
    for _ in range(4):
        changed = propagate(function)
        sweep(function)
        if not (dissolve_locals(function) | coalesce(function) | changed):
            break
