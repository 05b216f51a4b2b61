"""Keeps values in registers from one statement to the next, across joins and round loops.

Each statement's code loads its own operands. With what `tracking` knows of the registers' contents,
most of those loads can go, and often the store before them too:

    addb #3; stb n; ldb n; cmpb #9      ->      addb #3; stb n; cmpb #9
"""

from transpile.cc.back import jumps
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import (
    FLAGS,
    MASKS,
    MODIFIERS,
    REGISTERS,
    B,
    Code,
    Instruction,
    MachineBlock,
    immediate,
    ins,
    register,
)
from transpile.cc.back.tracking import (
    Contents,
    contents,
    equalities,
    is_private,
    leaving,
    live_after,
    live_before,
    liveness,
    step,
)
from transpile.cc.intervals import SWAPPED

_HOT = 2
_A_TO_B = ins("tfr", "b", register("a"))
_TEST_D = ins("cmp", "d", immediate(0))


def drop_reloads(frame: Frame) -> None:
    """Drop each load or store that changes nothing, and each half of one."""
    live = liveness(frame)
    for block, facts in contents(frame).items():
        code, masks, kept = block.code, live_after(block.code, live[block]), []
        for index, each in enumerate(code):
            equal = equalities(each)
            missing = [fact for fact in equal if fact not in facts]
            if len(missing) == len(equal) or each.writes & masks[index] & FLAGS:
                kept.append(each)
            elif missing:
                tested = [user[:3] for user in code[index + 1 : index + 2]] == [_TEST_D[:3]]
                kept.append(each if tested else each.but("", *missing[0]))
            facts = step(facts, each)
        block.code = kept


def use_what_is_held(frame: Frame) -> None:
    """Work on a byte in the accumulator that holds it, not in the other or in memory."""
    live = liveness(frame)
    for block, facts in contents(frame).items():
        if not live_before(block.code, live[block]) & B:
            facts = _without_b(facts)  # this pass may change a dead B, in an earlier block too
        code: Code = []
        in_a, before = False, facts
        for each, after in zip(block.code, live_after(block.code, live[block]), strict=True):
            spare, following = not after & B, step(facts, each)
            if in_a and spare and _can_use_a(each):
                code[-1], following = each.but(register="a"), _without_b(following)
            elif code and _commutes_with_held(code[-1], each, before):
                code[-1] = each.but(operand=code[-1].operand)
            elif spare and block.frequency > _HOT and _changes_copy_of_b(each, facts):
                code += [ins(each.op, "b").at(each.location), each.but("st", "b")]
                following = step(_without_b(following), code[-1])
            else:
                code.append(each)
            copied = each[:2] == ("ld", "b") and ("a", each.operand) in facts
            in_a = (copied or each[:3] == _A_TO_B[:3]) and not after & FLAGS
            before, facts = facts, following
        block.code = code


def _without_b(facts: Contents) -> Contents:
    return frozenset(fact for fact in facts if fact[0] != "b")


def _commutes_with_held(load: Instruction, user: Instruction, facts: Contents) -> bool:
    """Whether `ldb m; addb n` can be `addb m`, as B held n."""
    if (
        load[:2] != ("ld", "b")
        or user.op not in ("add", "and", "or", "eor")
        or user.register != "b"
    ):
        return False
    plain = load.operand and not load.operand.step and not load.reads & B
    return bool(plain) and not user.unless and ("b", user.operand) in facts


def _can_use_a(user: Instruction) -> bool:
    indexed = user.operand and user.operand.plus
    return user.op in ("cmp", "bit", "tst", "st") and user.register == "b" and not indexed


def _changes_copy_of_b(change: Instruction, facts: Contents) -> bool:
    return change.op in MODIFIERS and not change.unless and ("b", change.operand) in facts


def hoist_loads(frame: Frame) -> None:
    """Where every way into a block but one has a value in a register, load it on that way too.

    At the top of a loop this is done on the chance that it helps; if not, the load is dead.
    """
    known, live = contents(frame), liveness(frame)
    number = {block: index for index, block in enumerate(frame.blocks)}
    loads = dict.fromkeys(each for block in frame.blocks for each in block.code if each.op == "ld")
    for block in number:
        if len(block.entries) < 2:
            continue
        held = {entry: leaving(entry, known[entry]) for entry in block.entries}
        forward = [entry for entry in held if number[entry] < number[block]]
        wanted = [each for each in block.code[:1] if each.op == "ld"]
        if len(forward) == 1:
            by_name = (each for each in loads if each.operand and not each.operand.base)
            wanted += [each for each in by_name if each.operand and is_private(each.operand)]
        taken = live_before(block.code, live[block])
        taken |= sum({MASKS[name] for name, _ in known[block]} if len(forward) == 1 else ())
        for load in wanted:
            equal = equalities(load)
            if not equal or load.reads & load.writes or load.writes & taken:
                continue
            lacking = [entry for entry, facts in held.items() if not facts.issuperset(equal)]
            if len(lacking) == 1 and (lacking == forward or load in block.code[:1]):
                _on_the_way(frame, lacking[0], block, load)
                taken |= MASKS[load.register]


def _on_the_way(frame: Frame, entry: MachineBlock, block: MachineBlock, load: Instruction) -> None:
    if len(entry.exits) == 1:
        entry.code.append(load)
    elif entry.frequency * 2 < block.frequency:
        jumps.split_edge(frame, entry, block, [load])


def sink_stores(frame: Frame) -> None:
    """Where every way into a block ends by storing a variable, store it once, in that block.

    stb n; bpl L; negb; stb n; L  ->  bpl L; negb; L stb n
    """
    live = liveness(frame)
    entering = {block: live_before(block.code, live[block]) for block in frame.blocks}
    for block in frame.blocks[1:]:
        found = {entry: _final_store(entry) for entry in block.entries}
        stores = [entry.code[at] for entry, at in found.items() if at is not None]
        if len(stores) < len(found) or len({store[:3] for store in stores}) > 1:
            continue
        slot = stores[0].writes & ~FLAGS
        others = [to for entry in found for to in entry.exits if to is not block]
        if block in found or entering[block] & FLAGS or any(entering[to] & slot for to in others):
            continue
        for entry, at in found.items():
            del entry.code[at or 0]
        block.code.insert(0, stores[0])


def _final_store(block: MachineBlock) -> int | None:
    """The position of a store to a slot that only a test of a register follows."""
    at = len(block.code) - 1 - bool(block.condition)
    if at < 0 or block.condition == "table" or (store := block.code[at]).op != "st":
        return None
    tested = all(
        t.op in ("tst", "cmp") and not t.reads & store.writes for t in block.code[at + 1 :]
    )
    return at if tested and store.writes > REGISTERS | FLAGS else None


def turn_comparisons(frame: Frame) -> None:
    """Load the side of a comparison that is wanted next.

    ldb m; cmpb n; blo L; ldb n  ->  ldb n; cmpb m; bhi L; ldb n
    """
    live = liveness(frame)
    for block in frame.blocks:
        if block.condition not in SWAPPED or len(block.code) < 2:
            continue
        load, test = block.code[-2:]
        if load[:2] != ("ld", "b") or test[:2] != ("cmp", "b") or load.unless or test.unless:
            continue
        if not (equalities(load) and equalities(turned := load.but(operand=test.operand))):
            continue
        wanted = any(
            to.entries == [block] and to.code and to.code[0][:4] == turned[:4] for to in block.exits
        )
        if wanted and not any(live_before(to.code, live[to]) & (B | FLAGS) for to in block.exits):
            block.code[-2:] = turned, test.but(operand=load.operand)
            block.condition = SWAPPED[block.condition]
