"""The call graph: an order with callees first, and the cycles that make functions recursive.

Both come from the graph's strongly connected components, found by Tarjan's algorithm, which
finishes each component after all those that it calls. A function that is not recursive is a
component by itself.
"""

from collections.abc import Iterator

from transpile.cc.ir import Function


def callees_first(roots: list[Function]) -> list[Function]:
    """The C functions that the roots reach, each after all that it calls outside its own cycle."""
    return [function for group in _components(roots) for function in group if function.blocks]


def mark_cycles(roots: list[Function]) -> None:
    for group in _components(roots):
        recursive = len(group) > 1 or group[0] in group[0].calls()
        for function in group:
            function.cycle = group if recursive else ()


def _components(roots: list[Function]) -> Iterator[tuple[Function, ...]]:
    unfinished: list[Function] = []
    # For each function seen, the lowest position in `unfinished` that it is known to reach.
    lowest: dict[Function, float] = {}
    path: list[tuple[Function, int, Iterator[Function]]] = []

    def enter(function: Function) -> None:
        lowest[function] = len(unfinished)
        path.append((function, len(unfinished), iter(function.calls())))
        unfinished.append(function)

    for root in roots:
        if root not in lowest:
            enter(root)
        while path:
            function, position, callees = path[-1]
            if callee := next((each for each in callees if each not in lowest), None):
                enter(callee)
                continue
            path.pop()
            lowest[function] = min(lowest[each] for each in (function, *function.calls()))
            if lowest[function] == position:
                yield (group := tuple(reversed(unfinished[position:])))
                lowest |= dict.fromkeys(group, float("inf"))
                del unfinished[position:]
