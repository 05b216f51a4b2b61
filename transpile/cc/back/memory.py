"""The layout of RAM. The direct page gets the overlaid frames, then the busiest globals.

Within a frame, slots that are never live together share bytes. Each frame then lies just above the
highest of its callees', so functions that never run together share bytes too. Globals fill the rest
of the page, in the order of uses for each byte.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from transpile.cc.back import runtime, tracking
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import Instruction
from transpile.cc.ir import ACCUMULATOR, Function
from transpile.cc.trees import Symbol, reachable

_PAGE = 256
_SMALL = 8  # larger automatic objects are overlaid outside the direct page


@dataclass
class RamMap:
    statics: list[Symbol] = field(default_factory=list)  # all that the code or `keep` needs
    direct: list[Symbol] = field(default_factory=list)  # in the order of the `direct` section
    overlaid: dict[Symbol, tuple[Symbol, int]] = field(default_factory=dict)  # area and offset
    in_page: dict[Symbol, int] = field(default_factory=dict)  # how many of its bytes are there


def plan(frames: list[Frame], kept: list[Symbol]) -> RamMap:
    memory, room = RamMap(), _PAGE
    slots, arrays = _overlay(frames, memory.overlaid)
    named = [s for frame in frames for s in _named(frame) if not s.local and s is not runtime.WORK]
    statics = reachable(kept + named)
    routines = "\n".join(runtime.source(called(frames)))
    memory.direct = [s for s in (runtime.WORK, ACCUMULATOR) if f"<{s.name}" in routines] + [slots]

    use: Counter[Symbol] = Counter()
    for block in (block for frame in frames for block in frame.blocks):
        for operand in (each.operand for each in block.code):
            if operand and operand.mode == "mem" and operand.symbol:
                use[operand.symbol] += 4 + int(min(block.frequency, 64))
    variables = [s for s in statics if use[s] and s.defined and not s.const]
    variables = [s for s in variables if s not in memory.direct]
    variables.sort(key=lambda symbol: -use[symbol] / min(symbol.size, 256))
    initialised: list[Symbol] = []
    left = room - sum(symbol.size for symbol in memory.direct)
    for symbol in variables:
        # Initialised data follows the `direct` section, so only if there is none may that overflow.
        if left >= (symbol.size if initialised or not symbol.is_blank else 1):
            (memory.direct if symbol.is_blank else initialised).append(symbol)
            left -= symbol.size
    for symbol in memory.direct + initialised:
        memory.in_page[symbol] = min(room, symbol.size)
        room -= symbol.size
    memory.statics = list(dict.fromkeys(initialised + statics + [arrays] * bool(arrays.size)))
    return memory


def _overlay(
    frames: list[Frame], overlaid: dict[Symbol, tuple[Symbol, int]]
) -> tuple[Symbol, Symbol]:
    """Put each frame just above those of its callees. Returns the two areas that hold them all."""
    slots, arrays = Symbol("cc.slots"), Symbol("cc.arrays")
    tops: dict[Symbol | None, tuple[int, int]] = {}
    labels: dict[Function, Symbol] = {}
    for frame in frames:
        below = [(0, 0), *(tops[label] for label in called([frame]) if label in tops)]
        offsets, top = _pack(frame, max(low for low, _ in below))
        overlaid |= {slot: (slots, offset) for slot, offset in offsets.items()}
        ends = {slots: top, arrays: max(high for _, high in below)}
        for symbol in _named(frame):
            if symbol.local and symbol not in overlaid:
                area = slots if symbol.size <= _SMALL else arrays
                overlaid[symbol] = area, ends[area]
                ends[area] += symbol.size
        labels[frame.function] = frame.label
        # A call of one function in a cycle may run them all, so each is as high as the highest.
        cycle = [labels[each] for each in frame.function.cycle if each in labels]
        low, high = zip(
            (ends[slots], ends[arrays]), *[tops.get(c, (0, 0)) for c in cycle], strict=True
        )
        tops |= dict.fromkeys([frame.label, *cycle], (max(low), max(high)))
        slots.size, arrays.size = max(slots.size, ends[slots]), max(arrays.size, ends[arrays])
    return slots, arrays


def called(frames: list[Frame]) -> set[Symbol | None]:
    code = (each for frame in frames for each in _code(frame))
    return {each.operand.symbol for each in code if each.op == "jsr" and each.operand}


def _code(frame: Frame) -> Iterator[Instruction]:
    return (each for block in frame.blocks for each in block.code)


def _named(frame: Frame) -> list[Symbol]:
    operands = [each.operand for each in _code(frame) if each.op != "jsr"]
    return list(dict.fromkeys(each.symbol for each in operands if each and each.symbol))


def _pack(frame: Frame, floor: int) -> tuple[dict[Symbol, int], int]:
    """Offsets for a frame's slots, shared where their lives do not meet, and the offset above."""
    passed = zip(frame.function.parameters, frame.arguments, strict=True)
    aliases = {
        name: frame.slot(var) for var, name in passed if isinstance(name, Symbol) and name.local
    }
    at_entry = sum(3 << slot.bit for slot in aliases.values())
    meets = dict.fromkeys(aliases.values(), at_entry)
    for block, live in tracking.liveness(frame).items():
        for each, after in zip(block.code, tracking.live_after(block.code, live), strict=True):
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
