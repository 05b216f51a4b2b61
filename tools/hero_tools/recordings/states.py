"""Many states, as compressed blocks. The page's recorder.js writes the same form.

A block holds up to `BLOCK_STATES` states. For each field in turn it has the first value and then
each change from one state to the next, as 32-bit integers with the low byte first, compressed by
zlib. Most fields rest or move evenly, which leaves a few bytes for a frame.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from copy import copy

import numpy as np
from numpy.typing import NDArray

from hero_py.layout import Values

BLOCK_STATES = 500
WORD = np.dtype("<i4")

Table = NDArray[np.int64]
"""A row for each state, and a column for each field."""


def pack(table: Table) -> bytes:
    """Some states as a block."""
    return zlib.compress(np.diff(table, axis=0, prepend=0).astype(WORD).T.tobytes())


def unpack(block: bytes, width: int) -> Table:
    """The states of a block. Raises ValueError if it is none, whatever it would expand to."""
    if not width:  # The game has no state.
        return np.zeros((BLOCK_STATES, 0), np.int64)
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(block, BLOCK_STATES * width * WORD.itemsize + 1)
    except zlib.error as error:
        raise ValueError(error) from None
    if not (stream.eof and data):
        raise ValueError("the block is empty, too long or cut short")
    return np.frombuffer(data, WORD).reshape(width, -1).T.cumsum(axis=0, dtype=np.int64)


class StateLog:
    """Some columns of a run's states, which can be added to and cut back."""

    def __init__(self, columns: Sequence[int]) -> None:
        self._columns = np.array(columns, np.intp)
        self._blocks: list[bytes] = []
        self._recent: list[Table] = []

    def __len__(self) -> int:
        return len(self._blocks) * BLOCK_STATES + len(self._recent)

    @property
    def size(self) -> int:
        """The bytes of the finished blocks."""
        return sum(map(len, self._blocks))

    def add(self, state: Values) -> None:
        """Go on with this state."""
        if len(self._recent) == BLOCK_STATES:
            self._blocks, self._recent = list(self.blocks()), []
        self._recent.append(np.array(state, np.int64)[self._columns])

    def cut(self, length: int) -> None:
        """Keep only so many states, of which there is at least one."""
        whole = (length - 1) // BLOCK_STATES
        if whole < len(self._blocks):
            self._recent = list(unpack(self._blocks[whole], len(self._columns)))
            del self._blocks[whole:]
        del self._recent[length - len(self._blocks) * BLOCK_STATES :]

    def blocks(self) -> tuple[bytes, ...]:
        """All of it, compressed."""
        return *self._blocks, pack(np.array(self._recent))

    def copy(self) -> StateLog:
        """A log that later changes to this one leave alone."""
        twin = copy(self)
        twin._blocks, twin._recent = self._blocks.copy(), self._recent.copy()
        return twin
