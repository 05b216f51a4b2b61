"""A cartridge under the debugger. It goes back by restoring snapshots of the emulator."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from hero_py.content import Project
from hero_py.content.problems import unknown
from hero_py.files import read_whole
from hero_py.picture import SQUARE
from hero_py.ruleset import Ruleset
from hero_tools.cartridge import Cartridge, RomGame
from hero_tools.cartridge.build import EDITION
from hero_tools.cartridge.rom_game import CONTROLLER
from hero_tools.cartridge.symbols import load_cartridge
from hero_tools.clock import FRAME_CYCLES
from hero_tools.errors import UsageError
from hero_tools.hooks import Row, hooks_for
from hero_tools.play.tube import TUBE, UNIT
from transpile.beam import Calibration
from vectrex import Hit, Vectrex

HISTORY = 3000
"""Frames that a cartridge can go back: a minute."""


class ConsoleTarget:
    """A cartridge in the emulator, with whatever is known of its insides."""

    def __init__(
        self, cartridge: Cartridge, emulator: Vectrex | None = None, sources: Sequence[Path] = ()
    ) -> None:
        """`sources` are the files of its program that are not the engine's."""
        self.cartridge, self.sources = cartridge, sources
        self.emulator = emulator or Vectrex(cartridge.rom, symbols=cartridge.symbols)
        self.reach: tuple[float, float] = SQUARE
        self.unit: float = cartridge.scale if EDITION in cartridge.symbols else Calibration().scale
        self.hit: Hit | None = None
        """What stopped the last step, if anything did."""
        self.breakpoints: dict[int, str] = {}
        self.watchpoints: dict[range, str] = {}
        self._game: tuple[RomGame, Project] | None = None
        self._history: deque[tuple[int, bytes]] = deque(maxlen=HISTORY)
        self._frame_end = self.emulator.cycles

    @classmethod
    def of_game(cls, game: RomGame, project: Project) -> ConsoleTarget:
        """A project's cartridge, whose state shows as it does in a trace."""
        target = cls(game.cartridge, game.emulator)
        target._game = game, project
        target.sources = [*project.rules.files.values()]
        return target

    @classmethod
    def of_file(cls, path: Path, bios: Path | None, rules: Ruleset) -> ConsoleTarget:
        """Any cartridge. One of ours has names, if its symbol file is beside it."""
        cartridge = Cartridge(read_whole(path), {}, (), 0)
        with suppress(UsageError):
            cartridge = load_cartridge(path, rules)
        image = read_whole(bios) if bios else None
        run = cls(cartridge, Vectrex(cartridge.rom, bios=image, symbols=cartridge.symbols))
        run.sources = [*rules.files.values()]
        if not cartridge.symbols:
            run.reach, run.unit = TUBE, UNIT
        return run

    @property
    def sound(self) -> bytes:
        return self.emulator.sound

    def strokes(self) -> ArrayLike:
        """The last frame. Stopped within one, what is drawn so far, over the last one dimmed."""
        import numpy as np

        rows = self.emulator.vectors
        if self.emulator.cycles != self._frame_end:
            rows[:, 4] /= 3
            rows = np.vstack([rows, self.emulator.vectors_so_far])
        rows[:, :4] /= self.unit
        return rows

    def state(self) -> Row:
        """The program's `state`, by name."""
        if self._game:
            return hooks_for(self._game[1]).describe(self._game[0].snapshot())
        base, read = self.cartridge.symbols.get("_state", 0), self.emulator.read
        return {
            path: int.from_bytes(read(base + offset, size), signed=signed)
            for path, offset, size, signed in self.cartridge.layout
        }

    def progress(self) -> str:
        emulator = self.emulator
        return f"Frame {emulator.frames:,}, busy for {emulator.busy_cycles:,} cycles"

    def step_frame(self, controls: int) -> int:
        """Run to the end of the frame, or to a breakpoint or watchpoint. Gives the cycles run."""
        before = self._remember(controls)
        self.hit = self.emulator.run_frame()
        if not self.hit:
            self._frame_end = self.emulator.cycles
        return self.emulator.cycles - before

    def why_stopped(self) -> str:
        """The breakpoint or watchpoint that ended the last step."""
        assert self.hit
        kind, address, pc = self.hit
        place = self.cartridge.origin(pc) or f"${pc:04X}"
        names = ", ".join(name for span, name in self.watchpoints.items() if address in span)
        return f"Stopped at {place}" + f": it wrote to {names}" * (kind == "watch")

    def step_instruction(self, controls: int) -> None:
        self._remember(controls)
        self.hit = self.emulator.step()

    def step_line(self, controls: int) -> None:
        """Run on to another line of the rules, for a frame's time at the most."""

        def line() -> tuple[str, int] | None:
            origin = self.cartridge.origin(self.emulator.registers.pc)
            return origin[3:] if origin and origin.python_file else None

        first, end = line(), self._remember(controls) + FRAME_CYCLES
        self.hit = None
        while not self.hit and line() in (first, None) and self.emulator.cycles < end:
            self.hit = self.emulator.step()

    def back_frame(self) -> None:
        """Go back to the start of this frame, or from there to that of the last."""
        if not self._recall(self.emulator.cycles):
            return
        frame = self.emulator.frames
        while len(self._history) > 1:
            latest = self._history.pop()
            self.emulator.restore(self._history[-1][1])
            if self.emulator.frames != frame:
                self._history.append(latest)
                self.emulator.restore(latest[1])
                break
        self._frame_end = self.emulator.cycles

    def back_instruction(self) -> None:
        """Go back to the last snapshot, and run on to just short of here."""
        emulator, now, steps = self.emulator, self.emulator.cycles, -1
        if self._recall(now):
            while emulator.cycles < now:
                emulator.step()
                steps += 1
            self._recall(now)
            for _ in range(steps):
                emulator.step()

    def toggle_breakpoint(self, address: int, name: str = "") -> None:
        on = self.breakpoints.pop(address, None) is None
        self.emulator.set_breakpoint(address, on)
        if on:
            self.breakpoints[address] = name or f"${address:04X}"

    def toggle_watchpoint(self, span: range, name: str) -> None:
        self.emulator.set_watchpoint(span.start, len(span), False)
        if self.watchpoints.pop(span, None) is None:
            self.watchpoints[span] = name
        for each in self.watchpoints:
            self.emulator.set_watchpoint(each.start, len(each))

    def take_stops(self, other: ConsoleTarget) -> None:
        """Stop where another run does, if the two have the same code in the same place."""
        if self.cartridge.lines == other.cartridge.lines and (
            self.cartridge.lines or self.cartridge.rom == other.cartridge.rom
        ):
            for address, name in other.breakpoints.items():
                self.toggle_breakpoint(address, name)
            for span, name in other.watchpoints.items():
                self.toggle_watchpoint(span, name)

    def find(self, text: str) -> range:
        """The bytes meant by a field of the state, a symbol, `file.py:line` or a hex address."""
        text, symbols = text.strip(), self.cartridge.symbols
        base, layout = symbols.get("_state", 0), self.cartridge.layout
        if slots := [s for s in layout if re.match(rf"{re.escape(text)}($|[.\[])", s.path)]:
            return range(base + slots[0].offset, base + slots[-1].offset + slots[-1].size)
        places: dict[Any, int] = {name.removeprefix("_"): at for name, at in symbols.items()}
        places |= symbols
        for at, _, origin in reversed(self.cartridge.lines):
            places[f"{origin.file}:{origin.line}"] = at
            places[f"{origin.python_file}:{origin.python_line}"] = at
        if text not in places and (found := re.fullmatch(r"(?i)(?:\$|0x)?([0-9a-f]{1,4})", text)):
            places[text] = int(found[1], 16)
        if text not in places:
            raise UsageError(unknown("place", text, [*symbols, *(slot.path for slot in layout)]))
        return range(places[text], places[text] + 1)

    def _remember(self, controls: int) -> int:
        """The controls are in the snapshot, so running on from it gives the same again."""
        self.emulator.set_controls(*CONTROLLER[controls])
        now = self.emulator.cycles
        if self._history and self._history[-1][0] == now:
            self._history.pop()
        self._history.append((now, self.emulator.snapshot()))
        return now

    def _recall(self, before: int) -> bool:
        if not self._history or self._history[0][0] >= before:
            return False
        while self._history[-1][0] >= before:
            self._history.pop()
        self.emulator.restore(self._history[-1][1])
        self.hit = None
        return True
