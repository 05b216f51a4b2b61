"""The whole console, behind one class."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from vectrex.beam import MAX_ROWS
from vectrex.board import BANK_SIZE, MIRROR, RAM
from vectrex.boot import fit, power_on
from vectrex.bus import ON_READ, ON_RUN, ON_WRITE
from vectrex.consoles import CONSOLES, Console
from vectrex.cores import Board
from vectrex.debugger import Debugger, Hit, Where
from vectrex.errors import EmulationError
from vectrex.snapshots import Snapshots
from vectrex.via import CA1_FLAG, NEVER

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FRAME_LIMIT = 3_000_000  # two seconds


class BeamStats(NamedTuple):
    """What the beam did in a frame."""

    strokes: int  # ramps that drew something
    jumps: int  # ramps that did not
    zeroes: int
    longest_run: int  # the most cycles from the clamp's release to its return


class Vectrex(Debugger):
    """A console with a cartridge in it, at power-on. With a BIOS, `b""` plays Mine Storm.

    Without a BIOS it starts at the cartridge's first instruction, as a BIOS would leave it.
    `strict` raises `StrictError` at anything that only an emulator forgives; so does a stack
    that passes below `stack_floor`. `ram` is the 1 KB that RAM holds at power-on.
    """

    def __init__(
        self,
        cartridge: bytes,
        *,
        bios: bytes | None = None,
        console: str | Console = "typical",
        symbols: Mapping[str, int] | None = None,
        strict: bool = False,
        ram: bytes | None = None,
        stack_floor: int | None = None,
    ) -> None:
        if isinstance(console, str):
            if console not in CONSOLES:
                raise EmulationError(f"there is no console {console!r}; try {', '.join(CONSOLES)}")
            console = CONSOLES[console]
        self.console = console
        self.strict = strict
        self._board = board = Board()
        super().__init__(board, symbols)
        fit(board, console)
        power_on(board, cartridge, bios, ram, strict)
        board.stack_floor = stack_floor or 0
        self._sticks = memoryview(board.sticks)
        self._sound = memoryview(board.psg.registers)[:14]

    def set_controls(self, x: int = 0, y: int = 0, buttons: int = 0, port: int = 0) -> None:
        """The stick runs from -128 to 127, right and up positive; bit 0 presses button 1."""
        if not (-128 <= x <= 127 and -128 <= y <= 127 and 0 <= buttons <= 15 and port in (0, 1)):
            raise ValueError(f"no controller gives {x=}, {y=}, {buttons=} on {port=}")
        self._sticks[2 * port] = x
        self._sticks[2 * port + 1] = y
        psg, via = self._board.psg, self._board.via
        before = psg.buttons
        psg.buttons = before & 0x0F | buttons << 4 if port else before & 0xF0 | buttons
        if (before ^ psg.buttons) & 0x80 and via.pcr & 1 == before >> 7:  # the line is CA1 too
            via.ifr |= CA1_FLAG

    def run_frame(self, count: int = 1) -> Hit | None:
        """Runs until just after the `count`th instruction that restarts T2."""
        board = self._board
        try:
            for _ in range(count):
                board.last_frame = board.frames + 1
                if hit := self._run(board.cycle + FRAME_LIMIT):
                    return hit
                if board.frames < board.last_frame:
                    message = f"the frame never ends: T2 not restarted in {FRAME_LIMIT:,} cycles"
                    raise self._error(message, board.pc)
        finally:
            board.last_frame = NEVER
        return None

    @property
    def frames(self) -> int:
        """How many frames have ended."""
        return self._board.frames

    @property
    def frame_cycles(self) -> int:
        """The length of the last frame."""
        return self._board.frame_cycles

    @property
    def busy_cycles(self) -> int:
        """The last frame, less its wait for T2."""
        return self._board.busy_cycles

    @property
    def beam_stats(self) -> BeamStats:
        """What the beam did in the last frame."""
        board = self._board
        return BeamStats(board.strokes, board.jumps, board.zeroes, board.longest_run)

    @property
    def vectors(self) -> "NDArray[np.float32]":
        """The last frame's lit lines, a row each: x0, y0, x1, y1 and intensity."""
        first = MAX_ROWS - self._board.beam.first
        return self._rows[first : first + self._board.rows].copy()

    @property
    def vectors_so_far(self) -> "NDArray[np.float32]":
        """The lines of the frame that is being drawn."""
        self._board.settle()
        beam = self._board.beam
        return self._rows[beam.first : beam.first + beam.count].copy()

    @property
    def sound(self) -> bytes:
        """The sound chip's 14 registers."""
        return self._sound.tobytes()

    def write(self, where: Where, data: bytes) -> None:
        """Sets RAM, which then counts as written, or patches the cartridge."""
        start = self.address(where, len(data))
        end = start + len(data)
        if start >= RAM and end <= MIRROR:
            self._trap(start, len(data), ON_READ | ON_WRITE, False)
        elif end <= BANK_SIZE:
            self._trap(start, len(data), ON_READ | ON_RUN, False)
            if start <= self._board.strict_from < end:
                self._traps[self._board.strict_from] |= ON_RUN
        else:
            raise EmulationError(f"${start:04X}-${end - 1:04X} is neither cartridge nor RAM")
        self._memory[start:end] = data

    def snapshot(self) -> bytes:
        """All the state but ROM, for `restore` on any console made with the same settings."""
        return self._snapshots.save()

    def restore(self, snapshot: bytes) -> None:
        self._snapshots.load(snapshot)

    @cached_property
    def _snapshots(self) -> Snapshots:
        return Snapshots(self._board, f"{self.console}{self.strict}")

    @cached_property
    def _rows(self) -> "NDArray[np.float32]":
        import numpy as np  # slow to load, and a comparison of states never needs it

        return np.frombuffer(self._board.beam.rows, np.float32).reshape(-1, 5)
