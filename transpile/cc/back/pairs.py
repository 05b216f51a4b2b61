"""Two bytes that B would take in turn are held at once, in A and in B.

Both rewrites look from one load of B along the code, and through branches, for a later load that
would be needless if A did the work in between.
"""

from collections.abc import Collection

from transpile.cc.back import tracking
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import FLAGS, MASKS, A, B, Instruction, MachineBlock, Operand

_REACH = 10  # instructions between the two loads

Position = tuple[MachineBlock, int]


def pair_loads(frame: Frame) -> None:
    """ldb 1,x; cmpb n; bge out; ldb 2,x  ->  ldd 1,x; cmpa n; bge out"""
    live = tracking.liveness(frame)
    for block in frame.blocks:
        for index, load in enumerate(block.code):
            first = load.operand
            is_memory = first and first.mode != "#" and first.plain and not first.volatile
            if load[:2] != ("ld", "b") or not first or not is_memory:
                continue
            if _move_to_a(block, index, [first.byte(1)], live):
                block.code[index] = load.but(register="d")
                live = tracking.liveness(frame)


def step_aside(frame: Frame) -> None:
    """stb n; ldb m; cmpb #3; bne out; ldb n  ->  stb n; lda m; cmpa #3; bne out"""
    live, known = tracking.liveness(frame), tracking.contents(frame)
    for block in frame.blocks:
        facts = known[block]
        for index, load in enumerate(block.code):
            if load[:2] == ("ld", "b") and not load.writes & ~(B | FLAGS):
                held = [operand for name, operand in facts if name == "b"]
                if held and (ended := _move_to_a(block, index, held, live)):
                    block.code[index] = load.but(register="a")
                    live = tracking.liveness(frame)
                    known = known if ended is block else tracking.contents(frame)
                    break
            facts = tracking.step(facts, load)


def _move_to_a(
    block: MachineBlock, index: int, wanted: Collection[Operand], live: dict[MachineBlock, int]
) -> MachineBlock | None:
    """Give A the work from after an instruction up to a load of something wanted, and drop that.

    Returns the block in which that load was, or None if it cannot be done.
    """
    if not (positions := _way(block, index + 1, wanted, live, _REACH)):
        return None
    *users, (last, end) = positions
    after_first = tracking.live_before(block.code[index + 1 :], live[block])
    after_second = tracking.live_before(last.code[end + 1 :], live[last])
    if (after_first | after_second) & (A | FLAGS):
        return None
    for where, at in users:
        where.code[at] = where.code[at].swapped()
    del last.code[end]
    return last


def _way(
    block: MachineBlock,
    start: int,
    wanted: Collection[Operand],
    live: dict[MachineBlock, int],
    reach: int,
) -> list[Position]:
    """The instructions that use B up to a wanted load, and that load; [] if A cannot serve."""
    positions: list[Position] = []
    for index, each in enumerate(block.code[start : start + reach], start):
        if each[:2] == ("ld", "b") and each.operand in wanted:
            return [*positions, (block, index)]
        wanted = [operand for operand in wanted if not _spoils(each, operand)]
        if not wanted or not each.can_swap or (each.reads | each.writes) & A:
            return []
        positions += [(block, index)] * bool((each.reads | each.writes) & B)
    reach -= len(block.code) - start + 1
    if reach > 0 and len(block.exits) == 2 and block.condition != "table":
        for to, other in (block.exits, block.exits[::-1]):
            alone = to.entries == [block] and not tracking.live_before(other.code, live[other]) & B
            if alone and (rest := _way(to, 0, wanted, live, reach)):
                return positions + rest
    return []


def _spoils(each: Instruction, operand: Operand) -> bool:
    """Whether an instruction may change what an operand reads."""
    moves = each.writes & MASKS[operand.base]
    return bool(moves or (each.stores and tracking.overlap("b", operand, each)))
