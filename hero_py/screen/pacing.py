"""Fifty steps a second by the clock, whatever the monitor does."""

import time
from collections.abc import Callable, Iterator

RATE = 50
MOST_BEHIND = 5
"""After a stall of more steps than this, the game goes on from where it was and does not race."""


def beats(
    clock: Callable[[], float] = time.perf_counter, sleep: Callable[[float], None] = time.sleep
) -> Iterator[int]:
    """Wait for the next step, and give the number due: more than one if the picture was slow."""
    start, taken = clock(), 0
    while True:
        sleep(max(start + taken / RATE - clock(), 0))
        due = max(int((clock() - start) * RATE) + 1 - taken, 1)
        taken += due
        yield due if due <= MOST_BEHIND else 1
