"""Any cartridge as a viewer meets it: what is on the tube, and heard, in each 50th of a second.

Most cartridges restart timer 2 once for each picture, and the last whole frame is then the
steadiest thing to show. Others pace samples with that timer, or never touch it. For them the
picture is all that the beam drew lately, as the eye would keep it.
"""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from hero_tools.clock import FRAME_CYCLES
from vectrex import Vectrex

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from vectrex.synth import Write

LONGEST_FRAME = 5 * FRAME_CYCLES
"""So long without a restart of timer 2 counts as a frame."""
SHORTEST_PICTURE = FRAME_CYCLES * 3 // 4
"""A frame that is shorter is taken for only a part of the picture."""
PERSISTENCE = 2 * FRAME_CYCLES - 100
"""Two steps, whichever instructions they happen to end in."""


class Drawn(NamedTuple):
    """Some lines, and the cycle by which the beam had drawn them."""

    cycle: int
    lines: NDArray[np.float32]


class Emulation:
    """Runs a machine by the clock, for at most `limit` frames."""

    def __init__(self, machine: Vectrex, limit: int | None = None) -> None:
        self.machine = machine
        self.frames = 0
        self._limit = limit
        self._time = machine.cycles
        self._frame_edges = (machine.cycles, machine.cycles)
        """When the last frame began and ended."""
        self._steady_from = 0
        """The cycle from which frames are taken for pictures again."""
        self._drawn: deque[Drawn] = deque()

    @property
    def finished(self) -> bool:
        return self.frames == self._limit

    def run_unseen(self) -> None:
        """Runs to the limit at full speed."""
        while not self.finished:
            self.machine.run_within_frame(LONGEST_FRAME)
            self.frames += 1

    def advance(self) -> tuple[bytes, list[Write]]:
        """Runs for a 50th of a second. Returns the sound: the first registers, and the writes."""
        machine, start = self.machine, self._time
        self._time += FRAME_CYCLES
        registers = machine.sound
        machine.record_sound()
        while machine.cycles < self._time and not self.finished:
            restarts, overdue = machine.frames, self._frame_edges[1] + LONGEST_FRAME
            machine.run_within_frame(min(self._time, overdue) - machine.cycles)
            self._drawn.append(Drawn(machine.cycles, machine.take_vectors()))
            if machine.frames > restarts or machine.cycles >= overdue:
                self._end_frame()
        while self._drawn and self._drawn[0].cycle < self._time - 2 * LONGEST_FRAME:
            self._drawn.popleft()
        return registers, [(cycle - start, at, value) for cycle, at, value in machine.take_sound()]

    def picture(self) -> NDArray[np.float32]:
        """The lines to show now, as `Vectrex.vectors` gives them."""
        import numpy as np

        now = self.machine.cycles
        is_steady = self.frames > 0 and now >= self._steady_from
        start, end = self._frame_edges if is_steady else (now - PERSISTENCE, now)
        parts = [lines for cycle, lines in self._drawn if start < cycle <= end]
        rows = np.concatenate([np.empty((0, 5), np.float32), *parts])
        return rows if is_steady else np.unique(rows, axis=0)

    def _end_frame(self) -> None:
        start, now = self._frame_edges[1], self.machine.cycles
        self._frame_edges = (start, now)
        self.frames += 1
        if not SHORTEST_PICTURE <= now - start < LONGEST_FRAME:
            self._steady_from = now + 2 * LONGEST_FRAME
