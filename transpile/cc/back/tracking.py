"""Two analyses of a function's instructions: what is live, and what each register holds.

Liveness runs backwards over bit masks. Contents run forwards, as sets of pairs of a register and an
operand that is known to equal it. A pair is forgotten when the register changes, or a store may
have changed the operand.
"""

from transpile.cc import flow
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import (
    FLAGS,
    MASKS,
    NZV,
    REGISTERS,
    B,
    Code,
    Instruction,
    MachineBlock,
    Operand,
    immediate,
    written,
)

_ZERO = immediate(0)
Contents = frozenset[tuple[str, Operand]]  # a register (never D), and an operand equal to it


def liveness(frame: Frame) -> dict[MachineBlock, int]:
    """The mask of all that is live on leaving each block."""
    reads, keeps, live = {}, {}, {}
    for block in frame.blocks:
        live[block] = B if block.condition == "table" else FLAGS if block.condition else 0
        if block.condition in ("eq", "ne", "mi", "pl", "lt", "le", "gt", "ge"):
            live[block] = NZV
        if not block.exits:
            live[block] = MASKS[frame.result]
        reads[block], keeps[block] = live_before(block.code, 0), ~written(block.code)
    pending = dict.fromkeys(frame.blocks)
    while pending:
        block, _ = pending.popitem()
        before = reads[block] | live[block] & keeps[block]
        for entry in block.entries:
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


def live_before(code: Code, live: int) -> int:
    for instruction in reversed(code):
        live = live & ~instruction.writes | instruction.reads
    return live


def drop_dead(frame: Frame) -> None:
    for block, live in liveness(frame).items():
        kept = []
        for each in reversed(block.code):
            if each.writes & live or _has_effect(each):
                kept.append(each)
                live = live & ~each.writes | each.reads
        block.code = kept[::-1]


def _has_effect(instruction: Instruction) -> bool:
    if instruction.op in ("jsr", "pshs", "puls") or instruction.register == "s":
        return True
    if not instruction.operand:
        return False
    to_slot = instruction.writes > REGISTERS | FLAGS
    return instruction.operand.volatile or (instruction.stores and not to_slot)


def contents(frame: Frame) -> dict[MachineBlock, Contents]:
    """What the registers are known to hold on entering each block."""
    known: dict[MachineBlock, Contents] = {frame.blocks[0]: frozenset()}
    pending = {frame.blocks[0]}
    for block in flow.worklist(frame.blocks, pending):
        facts = leaving(block, known[block])
        for to in block.exits:
            there = _into_loop(to, facts) if to.frequency > 2 * block.frequency else facts
            if to not in known or not known[to] <= there:
                known[to] = known.get(to, there) & there
                pending.add(to)
    return known


def _into_loop(header: MachineBlock, facts: Contents) -> Contents:
    """Forget a constant in A that a loop does not want, so that A stays free for the loop."""
    wanted = {fact for each in header.code for fact in equalities(each)}
    return frozenset(f for f in facts if f[0] != "a" or f[1].mode != "#" or f in wanted)


def leaving(block: MachineBlock, facts: Contents) -> Contents:
    for instruction in block.code:
        facts = step(facts, instruction)
    return frozenset() if block.condition == "table" else facts


def equalities(instruction: Instruction) -> tuple[tuple[str, Operand], ...]:
    """What holds once a load, store or clear is done, unless it changes its own address."""
    name, operand = instruction.register, instruction.operand or _ZERO
    if instruction.op not in ("ld", "st", "clr") or not name or operand.volatile:
        return ()
    if name == "d":
        return (("a", operand.byte(0)), ("b", operand.byte(1))) if operand.plain else ()
    return ((name, operand),) if operand.plain or operand.mode == "#" else ()


def step(facts: Contents, instruction: Instruction) -> Contents:
    op, operand, changed = instruction.op, instruction.operand, instruction.writes & REGISTERS
    if not changed and op != "jsr" and not instruction.stores:
        return facts
    gained: list[tuple[str, Operand]] = []
    if op in ("ld", "st", "clr"):
        gained = [fact for fact in equalities(instruction) if not MASKS[fact[1].base] & changed]
        if operand and operand.step and instruction.width == 1 and not operand.volatile:
            behind = operand._replace(offset=min(-operand.step, 0), step=0)
            gained = [(instruction.register, behind)] * bool(instruction.register)
        elif facts.issuperset(gained) and gained:
            return facts
    elif op == "tfr" and operand and instruction.width == 1:
        gained = [(instruction.register, value) for name, value in facts if name == operand.base]
    kept = [fact for fact in facts if not (MASKS[fact[0]] | MASKS[fact[1].base]) & changed]
    if op == "jsr":
        kept = [fact for fact in kept if is_private(fact[1])]
    elif operand and instruction.stores:
        kept = [fact for fact in kept if not overlap(*fact, instruction)]
    return frozenset(kept + gained)


def is_private(operand: Operand) -> bool:
    """Whether only this function's own stores to it by name can change an operand."""
    symbol = operand.symbol
    return operand.mode == "#" or bool(symbol and (symbol.bit or symbol.const))


def _is_by_name(operand: Operand) -> bool:
    return is_private(operand) or bool(operand.symbol and operand.symbol.sealed)


def overlap(name: str, held: Operand, store: Instruction) -> bool:
    """Whether a store can change the operand that a register holds."""
    stored, width = store.operand, store.width
    if held.mode == "#" or not stored:
        return False
    if (held.symbol, held.base) == (stored.symbol, stored.base) and stored.plain:
        return -width < stored.offset - held.offset < (1 if name in "ab" else 2)
    if _is_by_name(held) or (_is_by_name(stored) and not stored.indirect):
        return False
    return stored.indirect or not (held.symbol and stored.symbol and held.symbol != stored.symbol)
