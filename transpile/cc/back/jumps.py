"""The shape of a function's code: shared tails, and an order that needs few jumps."""

from itertools import combinations

from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import Run

_AT_ONCE = 12  # runs that are compared, each with each


def tidy(frame: Frame) -> None:
    """Bypass empty runs, merge those that follow each other, and note the entries of the rest."""
    for run in frame.runs:
        run.exits = [_past_empty(to) for to in run.exits]
        if len(run.exits) == 2 and run.exits[0] is run.exits[1] and run.condition != "table":
            run.exits, run.condition = run.exits[:1], ""
        run.entries = []
    pending = [frame.runs[0]]
    while pending:
        run = pending.pop()
        for to in run.exits:
            if not to.entries:
                pending.append(to)
            to.entries.append(run)
    for run in frame.runs:
        while not run.condition and run.exits and run.exits[0].entries == [run] != run.exits:
            absorbed = run.exits[0]
            run.code, run.condition = run.code + absorbed.code, absorbed.condition
            run.exits, run.place = absorbed.exits, absorbed.place
            absorbed.exits, absorbed.entries = [], []
            for to in run.exits:
                to.entries = [run if entry is absorbed else entry for entry in to.entries]
    frame.runs[1:] = [run for run in frame.runs[1:] if run.entries]


def _past_empty(run: Run) -> Run:
    seen = []
    while not run.code and len(run.exits) == 1 and run not in seen:
        seen.append(run)
        run = run.exits[0]
    return run


def share_tails(frame: Frame) -> None:
    """Where runs end alike and go the same way, keep one copy of the ending."""
    while _share_some(frame):
        tidy(frame)


def _share_some(frame: Frame) -> bool:
    groups: dict[object, list[Run]] = {}
    for run in frame.runs:
        last = run.code[-1][:4] if run.code else None
        groups.setdefault((run.condition, *run.exits, last), []).append(run)
    shared = False
    batches = [g[at : at + _AT_ONCE] for g in groups.values() for at in range(0, len(g), _AT_ONCE)]
    for some in batches:
        best = max(combinations(some, 2), key=lambda pair: _gain(*pair), default=None)
        if best and _gain(*best) > 0:
            first, second = best
            count = _alike(first, second)
            cut = len(first.code) - count
            frequency = first.frequency + second.frequency
            tail = Run(first.code[cut:], first.place, frequency, first.condition, first.exits)
            frame.runs.insert(max(map(frame.runs.index, best)) + 1, tail)
            for run in best:
                run.code, run.condition, run.exits = run.code[: len(run.code) - count], "", [tail]
            shared = True
    return shared


def _alike(first: Run, second: Run) -> int:
    pairs = zip(reversed(first.code), reversed(second.code), strict=False)
    unlike = (count for count, (one, other) in enumerate(pairs) if one[:4] != other[:4])
    return next(unlike, min(len(first.code), len(second.code)))


def _gain(first: Run, second: Run) -> float:
    """Bytes saved, less the price of any jump that this adds."""
    count = _alike(first, second)
    saved = sum(each.size for each in first.code[len(first.code) - count :])
    if len(first.exits) == 1:
        return saved
    whole = any(len(run.code) == count and run.entries for run in (first, second))
    return saved + 1 - (0 if whole else 2 + min(first.frequency, second.frequency))


def arrange(frame: Frame) -> list[Run]:
    """The runs in the order to emit them. A branch costs the same taken or not; a jump is waste."""
    number = {run: index for index, run in enumerate(frame.runs)}

    def worth(edge: tuple[Run, Run]) -> tuple[float, bool, int]:
        run, to = edge
        weight = round(min(run.frequency / len(run.exits), to.frequency)) + 1 / len(run.exits)
        if not to.code and not to.exits:
            weight = 0 if len(run.exits) == 1 else weight  # an `rts` is as good as a fall
        elif number[to] <= number[run] and len(run.exits) == 2:
            weight = -1  # a loop ends with its test
        return -weight, number[to] != number[run] + 1, number[to]

    chains = {run: [run] for run in frame.runs}
    edges = [(run, to) for run in frame.runs if run.condition != "table" for to in run.exits]
    for run, to in sorted(edges, key=worth):
        before, after = chains[run], chains[to]
        if before is not after and before[-1] is run and after[0] is to:
            before += after
            chains |= dict.fromkeys(after, before)
    return [each for run in frame.runs if chains[run][0] is run for each in chains[run]]
