"""Data for two banks.

A *page* is a tuple that a paged field points at, with all that it reaches. The rules use one page
at a time, so each page lies in one bank. A block that the rules reach in any other way, or from
pages of both banks, is shared, and the linker gives each bank a copy. A pointer to a page of the
lower bank has its top bit set, which tells the engine's `page_in` to switch.

Neighbouring pages tend to have blocks in common, so the first split tried is the best cut of the
pages in their order. While that does not fit, single pages change sides if it helps.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from transpile.py2c.data import Block, Data, size_of


class Split(NamedTuple):
    """A way to lay data out in two banks."""

    fullest: int
    """The bytes of the fuller bank, shared blocks included."""
    lower: frozenset[str]
    """The pages of the lower bank."""


class Share(NamedTuple):
    """The bytes that one part of the data uses, and those of them that nothing else uses."""

    bytes: int
    alone: int


class Pages:
    """Some data, as blocks that lead to each other."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self._sizes = {label: size_of(block) for label, block in data.blocks.items()}
        self._links = {label: self._sizes.keys() & block for label, block in data.blocks.items()}
        self._fixed = self._reach(data.exports, stop=data.pages)
        self._pages = {page: self._reach([page], data.pages) for page in data.pages}

    def shares(self, parts: Sequence[str]) -> list[Share]:
        """What each of some blocks takes, with all that it leads to."""
        reached = [self._reach([part]) for part in parts]
        users = Counter(self._reach(self.data.exports, stop=parts))
        for blocks in reached:
            users.update(blocks)
        return [
            Share(self._weigh(blocks), self._weigh(b for b in blocks if users[b] == 1))
            for blocks in reached
        ]

    def split(self, room: int) -> Split:
        """A split with at most `room` bytes in either bank, or else the best that was found."""
        pages, reached = self.data.pages, list(self._pages.values())
        before = map(self._weigh, accumulate(reached, or_, initial=self._fixed))
        after = [*map(self._weigh, accumulate(reversed(reached), or_, initial=self._fixed))][::-1]
        fullest, cut = min((max(upper, after[cut]), cut) for cut, upper in enumerate(before))
        best = Split(fullest, frozenset(pages[cut:]))
        # No split can do better than an even one in which the pages share nothing.
        hopeful = self._weigh(self._sizes) + self._weigh(self._fixed) <= 2 * room
        while hopeful and best.fullest > room:
            moved = (self._measured(best.lower ^ {page}) for page in pages)
            nearest = min(moved, key=lambda split: split.fullest, default=best)
            if nearest.fullest >= best.fullest:
                break
            best = nearest
        return best

    def sections(self, split: Split, top_bit: str = "$8000") -> dict[str, dict[str, Block]]:
        """The blocks of the sections `rodata`, `lower` and `upper`."""
        lower, upper = self._banks(split.lower)
        sections: dict[str, dict[str, Block]] = {"rodata": {}, "lower": {}, "upper": {}}
        for label, block in self.data.blocks.items():
            name = "upper" if label not in lower else "rodata" if label in upper else "lower"
            sections[name][label] = tuple(
                f"{cell}+{top_bit}" if cell in split.lower else cell for cell in block
            )
        return sections

    def _reach(self, roots: Iterable[str], stop: Iterable[str] = ()) -> set[str]:
        """Some blocks and all that they lead to, without entering any of `stop`."""
        found, barred = set(roots), set(stop)
        pending = list(found)
        while pending:
            fresh = self._links[pending.pop()] - found - barred
            found |= fresh
            pending += fresh
        return found

    def _weigh(self, labels: Iterable[str]) -> int:
        return sum(map(self._sizes.__getitem__, labels))

    def _banks(self, lower: frozenset[str]) -> tuple[set[str], set[str]]:
        """All the blocks that the lower bank needs, and all that the upper one does."""
        below = (blocks for page, blocks in self._pages.items() if page in lower)
        above = (blocks for page, blocks in self._pages.items() if page not in lower)
        return self._fixed.union(*below), self._fixed.union(*above)

    def _measured(self, lower: frozenset[str]) -> Split:
        return Split(max(map(self._weigh, self._banks(lower))), lower)
