"""The shape of a function's code: shared tails, and an order of blocks that needs few jumps.

Blocks that end alike and go the same way share one copy of the ending, which saves bytes. In a busy
loop the reverse is done, which saves a jump. To order the blocks, edges are taken from the most
frequent down, and each joins two chains of blocks that fall into one another.
"""

from itertools import combinations

from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import Code, MachineBlock

_SHORT_REACH = 128  # bytes
_SHORT_LATCH = 9  # bytes
_BUSY = 16  # runs of a block
_AT_ONCE = 12  # blocks that are compared, each with each


def tidy(frame: Frame) -> None:
    """Bypass empty blocks, merge those that follow each other, and note the entries of the rest."""
    for block in frame.blocks:
        block.exits = [_past_empty(to) for to in block.exits]
        if (
            len(block.exits) == 2
            and block.exits[0] is block.exits[1]
            and block.condition != "table"
        ):
            block.exits, block.condition = block.exits[:1], ""
        block.entries = []
    pending = [frame.blocks[0]]
    while pending:
        block = pending.pop()
        for to in block.exits:
            if not to.entries:
                pending.append(to)
            to.entries.append(block)
    for block in frame.blocks:
        while (
            not block.condition and block.exits and block.exits[0].entries == [block] != block.exits
        ):
            absorbed = block.exits[0]
            block.code, block.condition = block.code + absorbed.code, absorbed.condition
            block.exits, block.location = absorbed.exits, absorbed.location
            absorbed.exits, absorbed.entries = [], []
            for to in block.exits:
                to.entries = [block if entry is absorbed else entry for entry in to.entries]
    frame.blocks[1:] = [block for block in frame.blocks[1:] if block.entries]


def split_edge(frame: Frame, source: MachineBlock, to: MachineBlock, code: Code) -> MachineBlock:
    """Put some code on the way from one block to another."""
    frequency = min(source.frequency / len(source.exits), to.frequency)
    way = MachineBlock(code, source.location, frequency, "", [to], [source])
    source.exits = [way if each is to else each for each in source.exits]
    to.entries = [way, *(entry for entry in to.entries if entry is not source)]
    frame.blocks.insert(max(frame.blocks.index(source) + 1, frame.blocks.index(to)), way)
    return way


def _past_empty(block: MachineBlock) -> MachineBlock:
    seen = []
    while not block.code and len(block.exits) == 1 and block not in seen:
        seen.append(block)
        block = block.exits[0]
    return block


def share_tails(frame: Frame) -> None:
    """Where blocks end alike and go the same way, keep one copy of the ending."""
    while _share_some(frame):
        tidy(frame)


def _share_some(frame: Frame) -> bool:
    groups: dict[object, list[MachineBlock]] = {}
    for block in frame.blocks:
        last = block.code[-1][:4] if block.code else None
        groups.setdefault((block.condition, *block.exits, last), []).append(block)
    shared = False
    batches = [g[at : at + _AT_ONCE] for g in groups.values() for at in range(0, len(g), _AT_ONCE)]
    for some in batches:
        best = max(combinations(some, 2), key=lambda pair: _gain(*pair), default=None)
        if best and _gain(*best) > 0:
            first, second = best
            count = _alike(first, second)
            cut = len(first.code) - count
            frequency = first.frequency + second.frequency
            tail = MachineBlock(
                first.code[cut:], first.location, frequency, first.condition, first.exits
            )
            frame.blocks.insert(max(map(frame.blocks.index, best)) + 1, tail)
            for block in best:
                block.code, block.condition, block.exits = (
                    block.code[: len(block.code) - count],
                    "",
                    [tail],
                )
            shared = True
    return shared


def _alike(first: MachineBlock, second: MachineBlock) -> int:
    pairs = zip(reversed(first.code), reversed(second.code), strict=False)
    unlike = (count for count, (one, other) in enumerate(pairs) if one[:4] != other[:4])
    return next(unlike, min(len(first.code), len(second.code)))


def _gain(first: MachineBlock, second: MachineBlock) -> float:
    """Bytes saved, less the price of any jump that this adds."""
    count = _alike(first, second)
    saved = sum(each.size for each in first.code[len(first.code) - count :])
    if len(first.exits) == 1:
        return saved
    whole = any(len(block.code) == count and block.entries for block in (first, second))
    return saved + 1 - (0 if whole else 2 + min(first.frequency, second.frequency))


def copy_latches(frame: Frame) -> None:
    """In a busy loop, each side of a branch gets its own copy of a short ending, to save a jump."""
    number = {block: index for index, block in enumerate(frame.blocks)}
    for latch in number:
        goes_back = len(latch.exits) == 2 and any(number[to] < number[latch] for to in latch.exits)
        if not goes_back or latch.condition == "table" or _size([latch]) > _SHORT_LATCH:
            continue
        sides = sorted((e for e in latch.entries if len(e.exits) == 1), key=lambda e: e.frequency)
        for side in sides[:-1]:
            if side.frequency >= _BUSY:
                side.code, side.condition = side.code + latch.code, latch.condition
                side.exits = list(latch.exits)
    tidy(frame)


def arrange(frame: Frame) -> list[MachineBlock]:
    """The order of the blocks. A branch costs the same taken or not; a jump is waste."""
    number = {block: index for index, block in enumerate(frame.blocks)}

    def worth(edge: tuple[MachineBlock, MachineBlock]) -> tuple[float, bool, int]:
        block, to = edge
        weight = round(min(block.frequency / len(block.exits), to.frequency)) + 1 / len(block.exits)
        if not to.code and not to.exits:
            weight = 0 if len(block.exits) == 1 else weight  # an `rts` is as good as a fall
        elif number[to] <= number[block] and len(block.exits) == 2:
            weight = -1  # a loop ends with its test
        return -weight, number[to] != number[block] + 1, number[to]

    chains = {block: [block] for block in frame.blocks}
    edges = [
        (block, to) for block in frame.blocks if block.condition != "table" for to in block.exits
    ]
    for block, to in sorted(edges, key=worth):
        before, after = chains[block], chains[to]
        if before is not after and before[-1] is block and after[0] is to:
            before += after
            chains |= dict.fromkeys(after, before)
    order = [chains[block] for block in frame.blocks if chains[block][0] is block]
    for chain in order[1:]:
        if _bring_near(chain, order):
            order.remove(chain)
    return [block for chain in order for block in chain]


def _bring_near(side: list[MachineBlock], order: list[list[MachineBlock]]) -> bool:
    """Put a side of a branch just before the block where it rejoins, if it would be far away."""
    sources, rejoins = side[0].entries, side[-1].exits
    home = next(chain for chain in order if sources[0] in chain)
    if len(rejoins) != 1 or home is side or rejoins[0] not in home or side[-1].condition:
        return False
    start, end = home.index(sources[0]), home.index(rejoins[0])
    between = home[start + 1 :] + [
        b for c in order[order.index(home) + 1 : order.index(side)] for b in c
    ]
    if (
        start >= end
        or _size(between) < _SHORT_REACH
        or _size(home[start + 1 : end]) >= _SHORT_REACH
    ):
        return False
    if home[end - 1].frequency > 4 * side[-1].frequency and len(home[end - 1].exits) == 1:
        return False
    home[end:end] = side
    return True


def _size(blocks: list[MachineBlock]) -> int:
    return sum(each.size for block in blocks for each in block.code) + 2 * len(blocks)
