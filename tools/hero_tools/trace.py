"""A script's states in the words of a trace: flat keys, names for indexes, numbers as on screen."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hero_py.game import Machine
from hero_py.kit import ONE
from hero_tools.hooks import Row
from hero_tools.playback import Playback

if TYPE_CHECKING:
    from hero_tools.handwritten import HandWritten


def rows(playback: Playback, machine: Machine) -> Iterator[Row]:
    """Run a script, and give the state after each frame, in whole units and 1/256 beside them."""
    fields, key_of = playback.hooks.layout.fields, playback.hooks.key_of
    fractional = [(at, key_of(field.name)) for at, field in enumerate(fields) if field.fractional]
    for frame, values in enumerate(playback.states(machine), 1):
        row = {"frame": frame, **playback.hooks.describe(values)}
        for at, name in fractional:
            row[name], row[f"{name}.fraction"] = divmod(values[at], ONE)
        yield row


def mapped_rows(
    playback: Playback, cartridge: HandWritten, side: str, console: str
) -> Iterator[Row]:
    """The same for a hand-written cartridge, or for Python beside it: only the mapped fields."""
    if side == "python":
        game = playback.machine()
        for frame, controls in enumerate(playback.controls(game), 1):
            game.step(controls)
            yield {"frame": frame, **cartridge.in_python(game.snapshot(), playback.hooks)}
    else:
        rom = playback.handwritten_game(cartridge, console)
        for frame, controls in enumerate(playback.controls(rom), 1):
            rom.step(controls)
            yield {"frame": frame, **rom.mapped()}
