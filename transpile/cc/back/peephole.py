"""Rewrites of a few neighbouring instructions, each guarded by what is live after them."""

from collections.abc import Callable

from transpile.cc.back import tracking
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import (
    CARRY,
    FLAGS,
    MASKS,
    MODIFIERS,
    NZV,
    REGISTERS,
    Code,
    Instruction,
    Operand,
    Run,
    immediate,
    ins,
    register,
)

# A rule sees the instructions up to some point and what is live there. It answers with how many
# of the last ones to replace, and by what.
Rewrite = tuple[int, Code] | None
Rule = Callable[[Code, int], Rewrite]

_SLOTS = ~(REGISTERS | FLAGS)


def apply(frame: Frame, rules: dict[str, Rule]) -> None:
    """Each rule is tried wherever the last instruction has the rule's mnemonic."""
    for run, live in tracking.liveness(frame).items():
        done: Code = []
        for each, after in zip(run.code, tracking.live_after(run.code, live), strict=True):
            done.append(each)
            rule = None if each.unless else rules.get(each.op)
            if rule and (found := rule(done, after)):
                done[-found[0] :] = [new.at(new.place or each.place) for new in found[1]]
        run.code = done


def _auto_step(code: Code, live: int) -> Rewrite:
    """ldb ,x … leax 1,x  ->  ldb ,x+ …"""
    lea = code[-1]
    name, operand = lea.register, lea.operand
    if (
        not operand
        or operand != Operand("idx", None, operand.offset, name)
        or live & lea.writes & NZV
    ):
        return None
    users = [i for i, each in enumerate(code[:-1]) if (each.reads | each.writes) & MASKS[name]]
    if not users or operand.offset not in (1, 2):
        return None
    user = code[users[-1]]
    if not _addresses(user, name):
        return None
    assert user.operand
    stepped = user.but(operand=user.operand._replace(step=operand.offset))
    return len(code) - users[-1], [stepped, *code[users[-1] + 1 : -1]]


def _addresses(instruction: Instruction, name: str) -> bool:
    """Whether all that an instruction does with an index register is to address `,name`."""
    operand = instruction.operand
    if not operand or instruction.register == name or instruction.op == "lea" or instruction.unless:
        return False
    return operand._replace(volatile=False) == Operand("idx", base=name)


def _load(code: Code, live: int) -> Rewrite:
    if len(code) < 2:
        return None
    before, load = code[-2:]
    if before.op == "st" and before.operand == load.operand and before.width == load.width:
        # std slot; ldx slot  ->  tfr d,x
        if before.writes & _SLOTS and not live & (before.writes | NZV):
            if before.register in "xyu" and load.register in "xyu":
                return 2, [load.but("lea", operand=Operand("idx", base=before.register))]
            return 2, [load.but("tfr", operand=register(before.register))]
    return _pre_step(code, live)


def _pre_step(code: Code, live: int) -> Rewrite:
    """leax -1,x; ldb ,x  ->  ldb ,-x"""
    if len(code) < 2:
        return None
    lea, user = code[-2:]
    steps = [Operand("idx", None, step, lea.register) for step in (-1, -2)]
    if lea.op == "lea" and lea.operand in steps and _addresses(user, lea.register):
        assert lea.operand and user.operand
        return 2, [user.but(operand=user.operand._replace(step=lea.operand.offset))]
    return None


def _commute(code: Code, live: int) -> Rewrite:
    """stb slot; ldb other; addb slot  ->  stb slot; addb other"""
    if len(code) < 3:
        return None
    store, load, last = code[-3:]
    same = store.register == load.register == last.register and store.operand == last.operand
    if same and (store.op, load.op) == ("st", "ld") and store.writes & _SLOTS:
        if not load.reads & MASKS[load.register]:
            return 2, [last.but(operand=load.operand)]
    return None


def _shorter_load(code: Code, live: int) -> Rewrite:
    load = code[-1]
    before = code[-2] if len(code) > 1 else load
    if load.operand == immediate(0) and load.width == 1 and not live & CARRY:
        return 1, [ins("clr", load.register)]
    if load.register == "d" and load.operand and load.operand.plain and not live & NZV:
        halves = [which for which in (0, 1) if live & MASKS["ab"[which]]]
        if len(halves) == 1 and not load.operand.volatile:
            return 1, [load.but(register="ab"[halves[0]], operand=load.operand.byte(halves[0]))]
    if before.op == "ld" and not live & NZV and (word := _as_word(before, load)):
        return 2, [word]
    return None


def _as_word(first: Instruction, second: Instruction) -> Instruction | None:
    """The load or store of D that does the work of one of A and one of B."""
    if {first.register, second.register} != {"a", "b"} or first.op != second.op:
        return None
    upper, lower = (each.operand for each in sorted((first, second), key=lambda i: i.register))
    if not upper or not lower or not upper.plain or upper.volatile:
        return None
    if upper.mode == lower.mode == "#":
        return first.but(register="d", operand=immediate(upper.offset << 8 | lower.offset))
    return first.but(register="d", operand=upper) if upper.byte(1) == lower != upper else None


def _shorter_store(code: Code, live: int) -> Rewrite:
    word = _as_word(*code[-2:]) if len(code) > 1 and not live & NZV else None
    return word and (2, [word])


def _shorter_compare(code: Code, live: int) -> Rewrite:
    compare = code[-1]
    unchanged = compare.operand == immediate(0)
    if compare.register == "d" and (unchanged or not live & MASKS["d"]):
        return 1, [compare.but("sub")]
    return None


EARLY: dict[str, Rule] = {"lea": _auto_step, "ld": _load, "st": _pre_step}
EARLY |= dict.fromkeys(("add", "and", "or", "eor"), _commute)
LATE: dict[str, Rule] = {"ld": _shorter_load, "st": _shorter_store, "cmp": _shorter_compare}


def drop_tests(frame: Frame) -> None:
    """Drop the test that ends a run if the flags already say what its branch needs."""
    live = tracking.liveness(frame)
    for run in frame.runs:
        if not run.code or run.condition in ("", "table"):
            continue
        *code, test = run.code
        if not code and len(run.entries) == 1 and run.entries[0].condition != "table":
            earlier = run.entries[0].code
        else:
            earlier = code
        while (
            earlier
            and earlier[-1].op in ("pshs", "puls", "tfr")
            and not earlier[-1].writes & test.reads
        ):
            earlier = earlier[:-1]
        if earlier and _already_tested(earlier[-1], test, run):
            run.code = code
            if (
                len(code) > 1
                and _only_reads_back(code[-2], code[-1], run)
                and not live[run] & test.reads
            ):
                code.pop()


def _already_tested(last: Instruction, test: Instruction, run: Run) -> bool:
    if last[:4] == test[:4] and test.op == "cmp" and test.operand and test.operand.mode == "#":
        return True
    against_zero = test.op == "tst" or (test.op == "cmp" and test.operand == immediate(0))
    if not against_zero or last.unless or not test.register:
        return False
    signs = run.condition in ("mi", "pl")
    zero = run.condition in ("eq", "ne")
    if last.register != test.register and not (signs and last.register + test.register == "da"):
        return False
    if last.op in ("ld", "st", "and", "or", "eor", "tst", "clr", "com"):  # these clear V
        return signs or zero or run.condition in ("gt", "le")
    if last.op == "lea":
        return zero and last.register != "u"
    return (signs or zero) and (last.op in MODIFIERS or last.op in ("add", "sub", "adc", "sbc"))


def _only_reads_back(change: Instruction, load: Instruction, run: Run) -> bool:
    """dec n; ldb n; bne  ->  dec n; bne"""
    same = change.operand and change.operand.plain and change.operand == load.operand
    fits = load.op == "ld" and load.width == 1 and run.condition in ("eq", "ne", "mi", "pl")
    return bool(same and fits and change.op in MODIFIERS)
