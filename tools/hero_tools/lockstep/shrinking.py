"""Cutting a failing script down to what makes it fail."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from hero_py.content import Run, Script
from hero_py.kit import Control
from hero_tools.lockstep.random_play import first_frames

MOST_TRIALS = 400


def shrink(
    script: Script, failing_frame: Callable[[Script], int | None], inseparable: Collection[str] = ()
) -> Script:
    """A script that still fails, ends where it does, and has as little in it as was found."""

    def cut(candidate: Script) -> Script | None:
        frame = failing_frame(candidate)
        return replace(candidate, inputs=first_frames(_runs(candidate), frame)) if frame else None

    best = cut(script) or script
    tried = {repr(best)}
    while True:
        for candidate in _simpler(best, inseparable):
            if len(tried) > MOST_TRIALS:
                return best
            if repr(candidate) not in tried:
                tried.add(repr(candidate))
                if smaller := cut(candidate):
                    best = smaller
                    break
        else:
            return best


def _runs(script: Script) -> Iterator[Run]:
    return (run for run in script.inputs if isinstance(run, Run))


def _simpler(script: Script, inseparable: Collection[str]) -> Iterator[Script]:
    """Scripts with one thing less, the boldest cuts first."""
    runs = tuple(_runs(script))
    if script.settings:
        yield replace(script, settings={})
    if script.state:
        yield replace(script, state={})
    size = len(runs) // 2
    while size:
        for start in range(0, len(runs), size):
            yield replace(script, inputs=runs[:start] + runs[start + size :])
        size //= 2
    for index, (frames, controls) in enumerate(runs):
        lighter = [Run(frames, controls ^ bit.value) for bit in Control if controls & bit]
        for run in [Run(frames // 2, controls)] * (frames > 1) + lighter:
            yield replace(script, inputs=(*runs[:index], run, *runs[index + 1 :]))
    for name in script.settings:
        yield replace(script, settings={k: v for k, v in script.settings.items() if k != name})
    for name in script.state:
        if name not in inseparable:
            yield replace(script, state={k: v for k, v in script.state.items() if k != name})
