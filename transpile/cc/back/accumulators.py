"""A and B for the busiest bytes of an innermost loop.

Instruction selection keeps every byte in its slot, and works in B. So, before any polishing, a
block is a row of independent pieces: each loads what it needs and leaves nothing live in A or B.
This pass tries each byte as the resident of an accumulator. Pieces that work on it move to that
accumulator, and the others move out of its way. The choice that saves most is kept, and a second
byte may then take the other accumulator:

    L1  ldb ,x                       lda best
        cmpb best                L1  cmpa ,x
        bls L2            ->         bhs L2
        ldb ,x                       lda ,x
        stb best                 L2  ...
    L2  ...                          sta best      (on leaving the loop)

A resident is in its accumulator at the start of every block. Its slot is either written through at
each change, or left stale until something needs it; both ways are tried.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from transpile.cc.back import jumps, tracking
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import (
    CYCLES_PER_BYTE,
    FLAGS,
    MASKS,
    MODIFIERS,
    NZV,
    REGISTERS,
    A,
    B,
    Code,
    Instruction,
    MachineBlock,
    Operand,
    ins,
    register,
)
from transpile.cc.intervals import SWAPPED
from transpile.cc.trees import Symbol

_LONGEST_LOOP = 90  # instructions; in a longer one there is little to gain
_CANDIDATES = 4
_MOVE = 4  # the cycles of a load or a store
_COMMUTATIVE = frozenset(("add", "and", "or", "eor", "bit"))


class _State(NamedTuple):
    held: bool  # the accumulator has the resident's value
    stored: bool  # its slot has


@dataclass
class _Plan:
    """The code of a loop's blocks, their conditions, and any code to add on edges between them."""

    code: dict[MachineBlock, Code] = field(default_factory=dict)
    conditions: dict[MachineBlock, str] = field(default_factory=dict)
    edges: dict[tuple[MachineBlock, MachineBlock], Code] = field(default_factory=dict)

    def cost(self, needed: int) -> float:
        """`needed` has the slots that are live after the loop."""
        leaving: dict[MachineBlock, dict[str, Operand]] = {}
        for _ in range(2):  # the second round knows what comes back to the header
            remaining = [(b, each) for b in self.code for each in self._remaining(b, leaving)]
        needed |= REGISTERS | reduce(or_, (each.reads for _, each in remaining), 0)
        needed |= reduce(or_, (each.reads for code in self.edges.values() for each in code), 0)
        total = sum(
            each.cycles * block.frequency + each.size * CYCLES_PER_BYTE
            for block, each in remaining
            if each.op != "st" or not each.writes & ~NZV or each.writes & ~NZV & needed
        )
        for source, to in self.edges:
            jump = 3 * (len(source.exits) > 1 and len(to.entries) > 1 and source in self.code)
            frequency = min(source.frequency, to.frequency) / len(source.exits)
            total += (_MOVE + jump) * frequency + (2 + jump) * CYCLES_PER_BYTE
        return total

    def _remaining(
        self, block: MachineBlock, leaving: dict[MachineBlock, dict[str, Operand]]
    ) -> Iterator[Instruction]:
        """A block's code less the loads and tests that polishing is likely to remove."""
        ways = [leaving.get(entry, {}) for entry in block.entries if entry in self.code]
        held = {name: at for name, at in ways[0].items() if all(w.get(name) == at for w in ways)}
        for each in self.code[block]:
            name, operand = each.register, each.operand
            if each.op != "tst" and not (each.op == "ld" and held.get(name) == operand):
                yield each
            if each.writes & (A | B) or each.stores:
                changed = each.writes
                held = {r: at for r, at in held.items() if not changed & MASKS[r] and at != operand}
            if each.op in ("ld", "st") and operand and name in ("a", "b"):
                held[name] = operand
        leaving[block] = held


def keep_in_accumulators(frame: Frame, loop: list[MachineBlock]) -> None:
    """`loop` starts with its header. Blocks that are added inside it are added to the list."""
    free = "ab"
    while free and sum(len(block.code) for block in loop) <= _LONGEST_LOOP:
        live = tracking.liveness(frame)
        entering = {
            block: tracking.live_before(block.code, live[block])
            for block in {*loop, *(to for block in loop for to in block.exits)}
        }
        pieces = {block: list(_pieces(block, live[block], free)) for block in loop}
        needed = reduce(or_, (mask for to, mask in entering.items() if to not in loop), 0)
        best, least, taken = None, _Plan({b: b.code for b in loop}).cost(needed) - 1, ""
        for slot in _candidates(loop, entering):
            for name in free:
                for through in (False, True):
                    plan = _Resident(slot, name, through).plan(pieces, entering)
                    if plan and (cost := plan.cost(needed)) < least:
                        best, least, taken = plan, cost, name
        if not best:
            return
        for block in loop:
            block.code, block.condition = best.code[block], best.conditions[block]
        for (source, to), code in best.edges.items():
            way = jumps.split_edge(frame, source, to, code)
            if source in loop and to in loop:
                loop.insert(loop.index(source) + 1, way)
        free = free.replace(taken, "")


def _candidates(loop: list[MachineBlock], entering: dict[MachineBlock, int]) -> list[Symbol]:
    """The most used of the bytes that live from one block to another."""
    uses: Counter[Symbol] = Counter()
    for block in loop:
        for each in block.code:
            if each.operand and (slot := each.operand.symbol) and slot.bit and slot.size == 1:
                uses[slot] += round(block.frequency * each.cycles)
    lasting = [s for s, _ in uses.most_common() if any(entering[b] >> s.bit & 1 for b in loop)]
    return lasting[:_CANDIDATES]


class _Form(NamedTuple):
    """One way to write a piece."""

    code: Code
    live: list[int]  # after each instruction
    mirrored: bool = False  # it compares the other way round


def _pieces(block: MachineBlock, live: int, free: str) -> Iterator[list[_Form]]:
    """Cut a block wherever no flag or free accumulator is live, and give each piece's forms."""
    busy, start = FLAGS | sum(MASKS[name] for name in free), 0
    masks = tracking.live_after(block.code, live)
    for end, after in enumerate(masks, 1):
        if after & busy and end < len(masks):
            continue
        code, start = block.code[start:end], end
        ways = [(code, False), *_commuted(code, after, block.condition)]
        if len(free) == 2 and not after & (A | B) and all(each.can_swap for each in code):
            ways += [([each.swapped() for each in way], mirrored) for way, mirrored in ways]
        yield [_Form(way, tracking.live_after(way, after), mirrored) for way, mirrored in ways]


def _commuted(code: Code, live: int, condition: str) -> Iterator[tuple[Code, bool]]:
    """ldb m; addb n  ->  ldb n; addb m"""
    if len(code) < 2 or (load := code[0]).op != "ld" or load.register not in ("a", "b"):
        return
    second = code[1]
    operands = [each for each in (load.operand, second.operand) if each]
    if second.register != load.register or second.unless or len(operands) < 2:
        return
    compares = second.op == "cmp" and len(code) == 2 and condition in SWAPPED
    if second.op not in _COMMUTATIVE and not (compares and not live & load.writes & (A | B)):
        return
    if all(
        each.mode in ("mem", "idx") and not each.plus and not each.volatile for each in operands
    ):
        yield [load.but(operand=operands[1]), second.but(operand=operands[0]), *code[2:]], compares


class _Resident:
    """A byte that is to live in an accumulator."""

    def __init__(self, slot: Symbol, name: str, through: bool) -> None:
        self.name, self.through = name, through
        self.operand, self.bit = Operand("mem", slot), 1 << slot.bit
        self.load, self.store = ins("ld", name, self.operand), ins("st", name, self.operand)

    def plan(
        self, pieces: dict[MachineBlock, list[list[_Form]]], entering: dict[MachineBlock, int]
    ) -> _Plan | None:
        plan, header = _Plan(), next(iter(pieces))
        for block, row in pieces.items():
            state, code, condition = _State(True, self.through), [], block.condition
            for forms in row:
                if not (found := [each for form in forms if (each := self._rewrite(form, state))]):
                    return None
                _, part, state, mirrored = min(found, key=lambda each: each[0])
                code += part
                condition = SWAPPED[condition] if mirrored else condition
            plan.code[block], plan.conditions[block] = code, condition
            for to in block.exits:
                if entering[to] & self.bit and not (state.held if to in pieces else state.stored):
                    move = self.load if to in pieces else self.store
                    plan.edges[block, to] = [move.at(block.location)]
        for entry in header.entries:
            if entry not in pieces and entering[header] & self.bit:
                plan.edges[entry, header] = [self._first_load(entry).at(entry.location)]
        return plan

    def _first_load(self, entry: MachineBlock) -> Instruction:
        """The load before the loop: of a constant, if that is what the slot has just been given."""
        for before, each in reversed(list(pairwise(entry.code))):
            if each.writes & self.bit:
                given = each.op == "st" and before[:2] == ("ld", each.register)
                if given and before.operand and before.operand.mode == "#":
                    return self.load.but(operand=before.operand)
                break
        return self.load

    def _rewrite(self, form: _Form, state: _State) -> tuple[int, Code, _State, bool] | None:
        """A piece's cycles, code and final state; None if a store would spoil live flags."""
        held, stored = state
        code: Code = []
        flags_live = False
        for each, live in zip(form.code, form.live, strict=True):
            own = each.operand == self.operand and not each.unless
            moves = own and not live & NZV
            if moves and each.op == "ld" and held and (each.register == self.name or not stored):
                copy = each.but("tfr", operand=register(self.name))
                code += [copy] * (each.register != self.name)
            elif moves and each[:2] == ("st", self.name):
                held, stored = True, self.through
                code += [each] * stored
            elif own and len(form.code) == 1 and each.op in (*MODIFIERS, "tst") and held:
                code.append(ins(each.op, self.name).at(each.location))
                if each.op != "tst":
                    stored = self.through
                    code += [self.store.at(each.location)] * stored
            else:
                evicts, assigns = each.writes & MASKS[self.name], each.writes & self.bit
                if not stored and (each.reads & self.bit or (evicts and live & self.bit)):
                    if flags_live:
                        return None
                    code.append(self.store.at(each.location))
                code.append(each)
                stored = stored or bool(evicts or assigns or each.reads & self.bit)
                held = (held and not evicts and not assigns) or each[:4] == self.load[:4]
            flags_live = bool(live & NZV)
        lost = not held and form.live[-1] & self.bit
        cycles = sum(each.cycles for each in code) + _MOVE * bool(lost)
        return cycles, code, _State(held, stored), form.mirrored
