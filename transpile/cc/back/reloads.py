"""Keeps values in registers from one statement to the next, across joins and round loops."""

from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import (
    FLAGS,
    MASKS,
    MODIFIERS,
    B,
    Code,
    Instruction,
    Run,
    immediate,
    ins,
    register,
)
from transpile.cc.back.tracking import (
    Facts,
    contents,
    equalities,
    is_private,
    leaving,
    live_after,
    live_before,
    liveness,
    step,
)

_HOT = 2
_A_TO_B = ins("tfr", "b", register("a"))
_TEST_D = ins("cmp", "d", immediate(0))


def drop_reloads(frame: Frame) -> None:
    """Drop each load or store that changes nothing, and each half of one."""
    live = liveness(frame)
    for run, facts in contents(frame).items():
        code, masks, kept = run.code, live_after(run.code, live[run]), []
        for index, each in enumerate(code):
            equal = equalities(each)
            missing = [fact for fact in equal if fact not in facts]
            if len(missing) == len(equal) or each.writes & masks[index] & FLAGS:
                kept.append(each)
            elif missing:
                tested = [user[:3] for user in code[index + 1 : index + 2]] == [_TEST_D[:3]]
                kept.append(each if tested else each.but("", *missing[0]))
            facts = step(facts, each)
        run.code = kept


def use_what_is_held(frame: Frame) -> None:
    """Work on a byte in the accumulator that holds it, not in the other or in memory."""
    live = liveness(frame)
    for run, facts in contents(frame).items():
        code: Code = []
        in_a = False
        for each, after in zip(run.code, live_after(run.code, live[run]), strict=True):
            spare = not after & B
            if in_a and spare and _can_use_a(each):
                code[-1] = each.but(register="a")
            elif spare and run.frequency > _HOT and _changes_copy_of_b(each, facts):
                code += [ins(each.op, "b").at(each.place), each.but("st", "b")]
            else:
                code.append(each)
            copied = each[:2] == ("ld", "b") and ("a", each.operand) in facts
            in_a = (copied or each[:3] == _A_TO_B[:3]) and not after & FLAGS
            facts = step(facts, each)
        run.code = code


def _can_use_a(user: Instruction) -> bool:
    indexed = user.operand and user.operand.plus
    return user.op in ("cmp", "bit", "tst", "st") and user.register == "b" and not indexed


def _changes_copy_of_b(change: Instruction, facts: Facts) -> bool:
    return change.op in MODIFIERS and not change.unless and ("b", change.operand) in facts


def hoist_loads(frame: Frame) -> None:
    """Where every way into a run but one has a value in a register, load it on that way too.

    At the top of a loop this is done on the chance that it helps; if not, the load is dead.
    """
    known, live = contents(frame), liveness(frame)
    number = {run: index for index, run in enumerate(frame.runs)}
    loads = dict.fromkeys(each for run in frame.runs for each in run.code if each.op == "ld")
    for run in number:
        if len(run.entries) < 2:
            continue
        held = {entry: leaving(entry, known[entry]) for entry in run.entries}
        forward = [entry for entry in held if number[entry] < number[run]]
        wanted = [each for each in run.code[:1] if each.op == "ld"]
        if len(forward) == 1:
            by_name = (each for each in loads if each.operand and not each.operand.base)
            wanted += [each for each in by_name if each.operand and is_private(each.operand)]
        taken = live_before(run.code, live[run])
        taken |= sum({MASKS[name] for name, _ in known[run]} if len(forward) == 1 else ())
        for load in wanted:
            equal = equalities(load)
            if not equal or load.reads & load.writes or load.writes & taken:
                continue
            lacking = [entry for entry, facts in held.items() if not facts.issuperset(equal)]
            if len(lacking) == 1 and (lacking == forward or load in run.code[:1]):
                _on_the_way(frame, lacking[0], run, load)
                taken |= MASKS[load.register]


def _on_the_way(frame: Frame, entry: Run, run: Run, load: Instruction) -> None:
    if len(entry.exits) == 1:
        entry.code.append(load)
    elif entry.frequency * 2 < run.frequency:
        way = Run([load], entry.place, entry.frequency / 2, "", [run], [entry])
        entry.exits = [way if to is run else to for to in entry.exits]
        frame.runs.insert(frame.runs.index(run), way)
