"""Where everything goes in RAM: overlaid frames first, then the busiest globals, in the direct page."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from transpile.cc.back import runtime, tracking
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import Instruction
from transpile.cc.trees import Symbol

_SMALL = 8  # larger automatic objects are overlaid outside the direct page


@dataclass
class Memory:
    statics: list[Symbol] = field(default_factory=list)  # all that the code or `keep` needs
    direct: list[Symbol] = field(default_factory=list)  # in the order of the `direct` section
    overlaid: dict[Symbol, tuple[Symbol, int]] = field(default_factory=dict)  # area and offset
    in_page: dict[Symbol, int] = field(default_factory=dict)  # how many of its bytes are there


def plan(frames: list[Frame], kept: list[Symbol], room: int, elsewhere: Collection[str]) -> Memory:
    """`elsewhere` names globals that other modules define in the direct page."""
    memory = Memory()
    slots, arrays = Symbol("cc.slots"), Symbol("cc.arrays")
    tops: dict[Symbol | None, tuple[int, int]] = {}
    for frame in frames:
        below = [tops.get(each.operand.symbol, (0, 0)) for each in _code(frame) if each.operand]
        offsets, top = _pack(frame, max([0, *(low for low, _ in below)]))
        memory.overlaid |= {slot: (slots, offset) for slot, offset in offsets.items()}
        ends = {slots: top, arrays: max([0, *(high for _, high in below)])}
        for symbol in _named(frame):
            if symbol.local and not symbol.bit and symbol not in memory.overlaid:
                area = slots if symbol.size <= _SMALL else arrays
                memory.overlaid[symbol] = area, ends[area]
                ends[area] += symbol.size
        tops[frame.label] = ends[slots], ends[arrays]
        slots.size, arrays.size = max(slots.size, ends[slots]), max(arrays.size, ends[arrays])

    statics = dict.fromkeys([*kept, *(s for frame in frames for s in _named(frame) if not s.local)])
    pending = list(statics)
    while pending:
        for value in pending.pop().data.values():
            if value.anchor and value.anchor not in statics:
                statics[value.anchor] = None
                pending.append(value.anchor)
    first = [runtime.WORK] * any("cc.work" in row for row in runtime.source(called(frames)))
    memory.statics = [s for s in statics if s is not runtime.WORK] + [arrays] * bool(arrays.size)

    use: Counter[Symbol] = Counter()
    for run in (run for frame in frames for run in frame.runs):
        for operand in (each.operand for each in run.code):
            if operand and operand.mode == "mem" and operand.symbol:
                use[operand.symbol] += 4 + int(min(run.frequency, 64))
    zeroed = [s for s in memory.statics if use[s] and s.defined and is_blank(s)]
    busiest = sorted(zeroed, key=lambda symbol: -use[symbol] / min(symbol.size, 256))
    for symbol in [*first, slots, *busiest]:
        if room > 0 or symbol is slots:
            memory.direct.append(symbol)
            memory.in_page[symbol] = min(room, symbol.size)
            room -= symbol.size
    memory.in_page |= {s: 256 for s in statics if not s.defined and s.name in elsewhere}
    return memory


def is_blank(symbol: Symbol) -> bool:
    """Whether it belongs in RAM that starts as zeros."""
    return not symbol.const and all(value.span == (0, 0) for value in symbol.data.values())


def called(frames: list[Frame]) -> set[Symbol | None]:
    code = (each for frame in frames for each in _code(frame))
    return {each.operand.symbol for each in code if each.op == "jsr" and each.operand}


def _code(frame: Frame) -> Iterator[Instruction]:
    return (each for run in frame.runs for each in run.code)


def _named(frame: Frame) -> list[Symbol]:
    operands = [each.operand for each in _code(frame) if each.op != "jsr"]
    return list(dict.fromkeys(each.symbol for each in operands if each and each.symbol))


def _pack(frame: Frame, floor: int) -> tuple[dict[Symbol, int], int]:
    """Offsets for a frame's slots, shared where their lives do not meet, and the offset above."""
    passed = zip(frame.function.parameters, frame.arguments, strict=True)
    aliases = {name: frame.slot(var) for var, name in passed if isinstance(name, Symbol)}
    at_entry = sum(3 << slot.bit for slot in aliases.values())
    meets = dict.fromkeys(aliases.values(), at_entry)
    for run, live in tracking.liveness(frame).items():
        for each, after in zip(run.code, tracking.live_after(run.code, live), strict=True):
            if each.operand and (slot := each.operand.symbol) and slot.bit:
                meets[slot] = meets.get(slot, 0) | (after if each.stores else 0)
    offsets: dict[Symbol, int] = {}
    for slot, mask in meets.items():
        rivals = [s for s in offsets if mask >> s.bit & 3 or meets[s] >> slot.bit & 3]
        taken = {offsets[rival] + byte for rival in rivals for byte in range(rival.size)}
        offset = floor
        while not taken.isdisjoint(range(offset, offset + slot.size)):
            offset += 1
        offsets[slot] = offset
    top = max([floor, *(offset + slot.size for slot, offset in offsets.items())])
    return offsets | {alias: offsets[slot] for alias, slot in aliases.items()}, top
