"""What is live and what each register holds, and the instructions that this makes needless."""

from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import (
    FLAGS,
    MASKS,
    NZV,
    REGISTERS,
    B,
    Code,
    Instruction,
    Operand,
    Run,
    immediate,
)

_ZERO = immediate(0)
Facts = frozenset[tuple[str, Operand]]  # a register (never D), and an operand equal to it


def liveness(frame: Frame) -> dict[Run, int]:
    """The mask of all that is live on leaving each run."""
    reads, keeps, live = {}, {}, {}
    for run in frame.runs:
        live[run] = B if run.condition == "table" else FLAGS if run.condition else 0
        if run.condition in ("eq", "ne", "mi", "pl", "lt", "le", "gt", "ge"):
            live[run] = NZV
        if not run.exits:
            live[run] = MASKS[frame.result]
        read, keep = 0, -1
        for instruction in reversed(run.code):
            read = read & ~instruction.writes | instruction.reads
            keep &= ~instruction.writes
        reads[run], keeps[run] = read, keep
    pending = dict.fromkeys(frame.runs)
    while pending:
        run, _ = pending.popitem()
        before = reads[run] | live[run] & keeps[run]
        for entry in run.entries:
            if before & ~live[entry]:
                live[entry] |= before
                pending[entry] = None
    return live


def live_after(code: Code, live: int) -> list[int]:
    """The mask after each instruction, given that after the last."""
    masks = []
    for instruction in reversed(code):
        masks.append(live)
        live = live & ~instruction.writes | instruction.reads
    return masks[::-1]


def drop_dead(frame: Frame) -> None:
    for run, live in liveness(frame).items():
        kept = []
        for each in reversed(run.code):
            if each.writes & live or _has_effect(each):
                kept.append(each)
                live = live & ~each.writes | each.reads
        run.code = kept[::-1]


def _has_effect(instruction: Instruction) -> bool:
    if instruction.op in ("jsr", "pshs", "puls"):
        return True
    if not instruction.operand:
        return False
    to_slot = instruction.writes > REGISTERS | FLAGS
    return instruction.operand.volatile or (instruction.stores and not to_slot)


def drop_reloads(frame: Frame) -> None:
    """Drop each load or store that changes nothing, and each half of one."""
    live = liveness(frame)
    for run, facts in contents(frame).items():
        code, masks, kept = run.code, live_after(run.code, live[run]), []
        for index, each in enumerate(code):
            equal = _equalities(each)
            missing = [fact for fact in equal if fact not in facts]
            if not equal or each.writes & masks[index] & FLAGS or len(missing) == 2:
                kept.append(each)
            elif missing and len(equal) == 2:
                tested = index + 1 < len(code) and code[index + 1][:3] == ("cmp", "d", _ZERO)
                kept.append(each if tested else each.but("", *missing[0]))
            elif missing:
                kept.append(each)
                if (
                    each[:2] == ("ld", "b")
                    and ("a", each.operand) in facts
                    and index + 1 < len(code)
                ):
                    user = code[index + 1]
                    if _can_use_a(user):  # the load stays, until it is seen to be dead
                        code[index + 1] = user.but(register="a")
            facts = step(facts, each)
        run.code = kept


def _can_use_a(user: Instruction) -> bool:
    indexed = user.operand and user.operand.plus
    return user.op in ("cmp", "bit", "tst", "st") and user.register == "b" and not indexed


def hoist_loads(frame: Frame) -> None:
    """If a run starts with a load that only one way in needs, load on that way."""
    known, live = contents(frame), liveness(frame)
    for run in list(frame.runs):
        if len(run.entries) < 2 or not run.code or run.code[0].op != "ld":
            continue
        load = run.code[0]
        equal = _equalities(load)
        if not equal or load.reads & load.writes or live_after(run.code, live[run])[0] & FLAGS:
            continue
        lacking = [e for e in run.entries if not leaving(e, known[e]).issuperset(equal)]
        if len(lacking) != 1:
            continue
        entry = lacking[0]
        if len(entry.exits) == 1:
            entry.code.append(load)
        elif entry.frequency * 2 < run.frequency:
            way = Run([load], entry.place, entry.frequency / 2, "", [run], [entry])
            entry.exits = [way if to is run else to for to in entry.exits]
            frame.runs.insert(frame.runs.index(run), way)


def contents(frame: Frame) -> dict[Run, Facts]:
    """What the registers are known to hold on entering each run."""
    known: dict[Run, Facts] = {frame.runs[0]: frozenset()}
    pending = {frame.runs[0]}
    while pending:
        for run in frame.runs:
            if run in pending:
                pending.remove(run)
                facts = leaving(run, known[run])
                for to in run.exits:
                    if to not in known or not known[to] <= facts:
                        known[to] = known.get(to, facts) & facts
                        pending.add(to)
    return known


def leaving(run: Run, facts: Facts) -> Facts:
    for instruction in run.code:
        facts = step(facts, instruction)
    return frozenset() if run.condition == "table" else facts


def _equalities(instruction: Instruction) -> tuple[tuple[str, Operand], ...]:
    """What holds once a load, store or clear is done, unless it changes its own address."""
    name, operand = instruction.register, instruction.operand or _ZERO
    if instruction.op not in ("ld", "st", "clr") or not name or operand.volatile:
        return ()
    if name == "d":
        return (("a", operand.byte(0)), ("b", operand.byte(1))) if operand.plain else ()
    return ((name, operand),) if operand.plain or operand.mode == "#" else ()


def step(facts: Facts, instruction: Instruction) -> Facts:
    op, operand, changed = instruction.op, instruction.operand, instruction.writes & REGISTERS
    gained: list[tuple[str, Operand]] = []
    if op in ("ld", "st", "clr"):
        gained = [fact for fact in _equalities(instruction) if not MASKS[fact[1].base] & changed]
        if facts.issuperset(gained) and gained:
            return facts
    elif op == "tfr" and operand and instruction.width == 1:
        gained = [(instruction.register, value) for name, value in facts if name == operand.base]
    kept = [fact for fact in facts if not (MASKS[fact[0]] | MASKS[fact[1].base]) & changed]
    if op == "jsr":
        kept = [fact for fact in kept if _is_private(fact[1])]
    elif operand and instruction.stores:
        kept = [fact for fact in kept if not _overlap(*fact, operand, instruction.width)]
    return frozenset(kept + gained)


def _is_private(operand: Operand) -> bool:
    """Whether only this function's own stores to it by name can change an operand."""
    symbol = operand.symbol
    return operand.mode == "#" or bool(symbol and (symbol.bit or symbol.const))


def _overlap(name: str, held: Operand, stored: Operand, width: int) -> bool:
    if held.mode == "#":
        return False
    if (held.symbol, held.base) == (stored.symbol, stored.base) and stored.plain:
        return -width < stored.offset - held.offset < (1 if name in "ab" else 2)
    if _is_private(held) or (_is_private(stored) and not stored.indirect):
        return False
    return stored.indirect or not (held.symbol and stored.symbol and held.symbol != stored.symbol)
