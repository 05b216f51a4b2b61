"""Who wrote a field, or drew a stroke: run the frame again on each side, and watch it."""

from __future__ import annotations

import sys
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any

from hero_py.game import Game
from hero_py.layout import Values
from hero_py.picture import Picture
from hero_tools.cartridge import Origin, RomGame
from hero_tools.cartridge.rom_game import CONTROLLER

if TYPE_CHECKING:
    from hero_tools.handwritten import HandWrittenGame


def python_writer(game: Game, before: Values, controls: int, slot: str) -> Origin | None:
    """The line of the rules that last changed a field in the frame, if any did."""
    index = game.rules.layout.index[slot]
    value = before[index]
    running: dict[FrameType, Origin] = {}
    writer = None

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal value, writer
        if frame in running and (now := game.snapshot()[index]) != value:
            value, writer = now, running[frame]
        code = frame.f_code
        running[frame] = Origin(Path(code.co_filename).name, frame.f_lineno, code.co_name)
        return watch

    game.restore(before)
    previous = sys.gettrace()
    sys.settrace(watch)
    try:
        game.step(controls)
    finally:
        sys.settrace(previous)
    return writer


def python_drawer(game: Game, stroke: int) -> Origin | None:
    """The line of the rules that drew a stroke of the last frame, if there are so many."""
    picture, drawer = Picture(), None
    own = set(game.rules.files.values())

    def watch(frame: FrameType, event: str, _: Any) -> None:
        nonlocal drawer
        if event == "call" and len(picture.strokes) <= stroke and (caller := frame.f_back):
            file = Path(caller.f_code.co_filename)
            drawer = Origin(file.name, caller.f_lineno) if file in own else drawer

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        game.draw(picture)
    finally:
        sys.setprofile(previous)
    return drawer if stroke < len(picture.strokes) else None


def rom_writer(
    rom: RomGame | HandWrittenGame, before: Values, controls: int, slot: str
) -> str | None:
    """The source of the instruction that last changed a field in the frame, if any did."""
    emulator = rom.emulator
    if not (where := rom.address_of(slot)):
        return None
    if isinstance(rom, RomGame):
        rom.restore(before)
    else:
        rom.rewind()
    value, writer = emulator.read(*where), None
    emulator.set_watchpoint(*where)
    emulator.set_controls(*CONTROLLER[controls])
    while hit := emulator.run_frame():
        if (now := emulator.read(*where)) != value:
            value, writer = now, str(rom.cartridge.origin(hit.pc) or f"${hit.pc:04X}")
    emulator.set_watchpoint(*where, on=False)
    return writer
