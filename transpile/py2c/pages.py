"""Data for two banks.

A *page* is a tuple that a paged field points at, with all that it reaches. The rules use one page
at a time, so each page lies in one bank. A block that the rules reach in any other way, or from
pages of both banks, is shared, and the linker gives each bank a copy. A pointer to a page of the
lower bank has its top bit set, which tells the engine's `page_in` to switch.

Neighbouring pages tend to have blocks in common, so the first split tried is the best cut of the
pages in their order. While that does not fit, single pages change sides if it helps.
"""

from collections.abc import Iterable
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from transpile.py2c.data import Block, Data, size_of

LOWER = "+$8000"


class Split(NamedTuple):
    """A way to lay data out in two banks."""

    fullest: int
    """The bytes of the fuller bank, shared blocks included."""
    lower: frozenset[str]
    """The pages of the lower bank."""


class Pages:
    """What each page of some data reaches."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self.sizes = {label: size_of(block) for label, block in data.blocks.items()}
        self.fixed = self.reach(data.exports, stop=data.pages)
        """The blocks that are reached through no page."""
        self.blocks = {page: self.reach([page], data.pages) - self.fixed for page in data.pages}

    def reach(self, roots: Iterable[str], stop: Iterable[str] = ()) -> set[str]:
        """Some blocks and all that they lead to, without entering any of `stop`."""
        found, barred = set(roots), set(stop)
        pending = list(found)
        while pending:
            for cell in self.data.blocks[pending.pop()]:
                if isinstance(cell, str) and cell in self.sizes and cell not in barred:
                    barred.add(cell)
                    found.add(cell)
                    pending.append(cell)
        return found

    def weigh(self, labels: Iterable[str]) -> int:
        """The bytes of some blocks."""
        return sum(map(self.sizes.__getitem__, labels))

    def split(self, room: int) -> Split:
        """A split with at most `room` bytes in either bank, or else the best that was found."""
        pages, reached = self.data.pages, list(self.blocks.values())
        before = map(self.weigh, accumulate(reached, or_, initial=self.fixed))
        after = [*map(self.weigh, accumulate(reversed(reached), or_, initial=self.fixed))][::-1]
        fullest, cut = min((max(upper, after[cut]), cut) for cut, upper in enumerate(before))
        best = Split(fullest, frozenset(pages[cut:]))
        # No split can do better than half, and the search is slow where there is no hope.
        hopeful = self.weigh(self.sizes) + self.weigh(self.fixed) <= 2 * room
        while hopeful and best.fullest > room:
            moved = (self._measured(best.lower ^ {page}) for page in pages)
            nearest = min(moved, key=lambda split: split.fullest, default=best)
            if nearest.fullest >= best.fullest:
                break
            best = nearest
        return best

    def assembly(self, split: Split) -> str:
        """The data in the sections `rodata`, `lower` and `upper`."""
        lower, upper = self._banks(split.lower)
        sections: dict[str, dict[str, Block]] = {"rodata": {}, "lower": {}, "upper": {}}
        for label, block in self.data.blocks.items():
            name = "upper" if label not in lower else "rodata" if label in upper else "lower"
            sections[name][label] = tuple(
                f"{cell}{LOWER}" if cell in split.lower else cell for cell in block
            )
        return "".join(self.data.section(name, blocks) for name, blocks in sections.items())

    def _banks(self, lower: frozenset[str]) -> tuple[set[str], set[str]]:
        """All the blocks that the lower bank needs, and all that the upper one does."""
        below = (blocks for page, blocks in self.blocks.items() if page in lower)
        above = (blocks for page, blocks in self.blocks.items() if page not in lower)
        return self.fixed.union(*below), self.fixed.union(*above)

    def _measured(self, lower: frozenset[str]) -> Split:
        return Split(max(map(self.weigh, self._banks(lower))), lower)
