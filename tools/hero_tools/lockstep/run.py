"""Lockstep over a whole script."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hero_py import Game, record
from hero_py.content import Run
from hero_py.record import Values
from hero_tools.cartridge import Cartridge, RomGame
from hero_tools.errors import RangeError
from hero_tools.lockstep.blame import python_writer, rom_writer
from hero_tools.lockstep.compare import Difference, compare
from hero_tools.lockstep.pictures import TOLERANCE, Line
from hero_tools.trace import describe

if TYPE_CHECKING:
    from hero_tools.playback import Playback

LEAD_UP = 5
MOST_NAMED = 6


@dataclass(frozen=True)
class Outcome:
    """How many frames ran, and what differed on the last of them, if anything."""

    frames: int
    difference: Difference | None = None
    explanation: str = ""
    """The frames that led up to the difference, and the lines that wrote the field."""
    pictures: tuple[list[Line], list[Line]] | None = field(default=None, repr=False)
    """That frame as Python and as the cartridge drew it."""

    def __str__(self) -> str:
        if not self.difference:
            return f"no difference in {self.frames:,} frames"
        return f"frame {self.frames}: {self.difference}\n{self.explanation}"


def lockstep(
    playback: Playback,
    *,
    cartridge: Cartridge | None = None,
    console: str = "typical",
    state_only: bool = False,
    tolerance: float = TOLERANCE,
    strict: bool = True,
) -> Outcome:
    """Run a script on both sides until they differ. By default the cartridge is built for it.

    Raises RangeError if a field leaves its range, and StrictError at bad manners on the console.
    """
    project = playback.project
    game = Game(playback.content)
    rom = RomGame(playback.content, console, strict, title=project.title, cartridge=cartridge)
    if cartridge and not playback.start:
        # Its own first preset is whichever it was built with.
        _choose_preset(rom, playback.content.first_preset)
    past = deque([(0, playback.start or game.snapshot())], LEAD_UP + 1)
    frame = 0
    for frame, controls in enumerate(playback.controls(game, rom), 1):
        game.step(controls)
        rom.step(controls)
        values = game.snapshot()
        if not record.in_range(values):
            raise RangeError(frame, *record.strays(values)[0])
        if found := compare(game, rom, project, state_only=state_only, tolerance=tolerance):
            pictures = list(game.strokes()), rom.strokes().tolist()
            rows = _lead_up(playback, frame, list(past), controls, found)
            rows += _causes(game, rom, past[-1][1], controls, found)
            return Outcome(frame, found, "\n".join(f"  {row}" for row in rows), pictures)
        past.append((controls, values))
    return Outcome(frame)


def _choose_preset(rom: RomGame, preset: int) -> None:
    values = list(rom.snapshot())
    values[record.INDEX["preset"]] = preset
    rom.restore(tuple(values))


def _lead_up(
    playback: Playback, frame: int, past: list[tuple[int, Values]], controls: int, found: Difference
) -> list[str]:
    """A table of the last frames."""
    keys = ["mode", "room", "player.x", "player.y"]
    keys = [key for key in keys if key != found.field] + [found.field] * bool(found.slots)
    table = [["frame", "controls", *keys]]
    for number, (held, values) in enumerate(past, frame - len(past)):
        row = describe(values, playback.project)
        table.append([str(number), _held(held) if number else "", *(str(row[k]) for k in keys)])
    both = [f"{found.python} / {found.rom}"] * bool(found.slots)
    table.append([str(frame), _held(controls), *[""] * (len(keys) - len(both)), *both])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def _held(controls: int) -> str:
    return str(Run(1, controls)).removeprefix("1 ")


def _causes(
    game: Game, rom: RomGame, before: Values, controls: int, found: Difference
) -> list[str]:
    if not found.slots:
        return []
    slot, *others = found.slots
    python = python_writer(game, before, controls, slot)
    cartridge = rom_writer(rom, before, controls, slot)
    rows = [
        f"Python wrote it at {python}" if python else "Python left it as it was",
        f"the cartridge wrote it at {cartridge}"
        if cartridge
        else "the cartridge left it as it was",
    ]
    if others:
        more = f" and {len(others) - MOST_NAMED} more" if len(others) > MOST_NAMED else ""
        rows.append(f"also different: {', '.join(others[:MOST_NAMED])}{more}")
    return rows
