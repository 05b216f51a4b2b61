"""Two neighbouring bytes, which B would take in turn, come in one load of D."""

from transpile.cc.back import tracking
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import FLAGS, MASKS, MODIFIERS, A, B, Instruction, Operand, Run

_IN_EITHER = MODIFIERS - {"clr"} | {"st", "cmp", "bit", "add", "sub", "and", "or", "eor"}
_REACH = 8  # instructions between the two loads

Spot = tuple[Run, int]


def pair_loads(frame: Frame) -> None:
    """ldb 1,x; cmpb n; bge out; ldb 2,x  ->  ldd 1,x; cmpa n; bge out"""
    live = tracking.liveness(frame)
    for run in frame.runs:
        for index, load in enumerate(run.code):
            first = load.operand
            if load[:2] != ("ld", "b") or not first or not _is_memory(first):
                continue
            if not (spots := _way(run, index + 1, first.byte(1), live, _REACH)):
                continue
            *users, (last, end) = spots
            after_first = tracking.live_before(run.code[index + 1 :], live[run])
            after_second = tracking.live_before(last.code[end + 1 :], live[last])
            if (after_first | after_second) & (A | FLAGS):
                continue
            run.code[index] = load.but(register="d")
            for where, at in users:
                where.code[at] = where.code[at].but(register="a")
            del last.code[end]


def _is_memory(operand: Operand) -> bool:
    return operand.mode != "#" and operand.plain and not operand.volatile


def _way(run: Run, start: int, second: Operand, live: dict[Run, int], reach: int) -> list[Spot]:
    """The instructions that use B up to a load of `second`, and that load; [] if A cannot serve."""
    spots: list[Spot] = []
    for index, each in enumerate(run.code[start : start + reach], start):
        if each[:4] == ("ld", "b", second, ""):
            return [*spots, (run, index)]
        if _is_in_the_way(each, second):
            return []
        spots += [(run, index)] * (each.register == "b")
    reach -= len(run.code) - start + 1
    if reach > 0 and len(run.exits) == 2 and run.condition != "table":
        for to, other in (run.exits, run.exits[::-1]):
            alone = to.entries == [run] and not tracking.live_before(other.code, live[other]) & B
            if alone and (rest := _way(to, 0, second, live, reach)):
                return spots + rest
    return []


def _is_in_the_way(each: Instruction, second: Operand) -> bool:
    operand = each.operand
    if each.op == "jsr" or each.unless or each.writes & MASKS[second.base]:
        return True
    if operand and (operand.plus or (each.stores and tracking.overlap("b", second, each))):
        return True
    return (
        each.op not in _IN_EITHER
        if each.register == "b"
        else bool((each.reads | each.writes) & (A | B))
    )
