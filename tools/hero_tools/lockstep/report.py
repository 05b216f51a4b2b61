"""A lockstep run as one HTML page that needs nothing else."""

from __future__ import annotations

import json
from collections import deque
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hero_py import Game, Machine
from hero_py.content import Run
from hero_py.record import Values
from hero_tools.cartridge import RomGame
from hero_tools.lockstep.run import Terms, lockstep
from hero_tools.playback import Playback
from hero_tools.saving import save
from hero_tools.trace import Row, describe

MOST_FRAMES = 600
TEMPLATE = Path(__file__).with_suffix(".html")
TENTHS = (10, 10, 10, 10, 1)


class Sight(NamedTuple):
    """One side after a frame. Only the frames that stay in the page are put into words."""

    state: Values
    sound: bytes
    strokes: ArrayLike


def save_report(playback: Playback, terms: Terms, path: Path) -> None:
    """Run a script, and write its last frames: both pictures and both states."""
    kept: deque[tuple[int, int, list[Sight]]] = deque(maxlen=MOST_FRAMES)

    def keep(frame: int, controls: int, game: Game, rom: RomGame) -> None:
        kept.append((frame, controls, [_sight(game), _sight(rom)]))

    outcome = lockstep(playback, terms, keep)
    found = outcome.difference
    mismatch = found and found.mismatch
    data = {
        "title": str(playback.script.path or "a script"),
        "verdict": str(outcome),
        "field": found and found.field,
        "wrong": [_tenths([line]) for line in mismatch[1:] if line] if mismatch else [],
        "keys": list(_fields(playback, _sight(Game(playback.content)))),
        "frames": [
            {
                "number": number,
                "held": str(Run(1, controls)).removeprefix("1 "),
                "values": [list(_fields(playback, sight).values()) for sight in sights],
                "strokes": [_tenths(sight.strokes) for sight in sights],
            }
            for number, controls, sights in kept
        ],
    }
    # With no `<` in it, no name can close the script element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    save(path, TEMPLATE.read_text("utf-8").replace("__DATA__", text))


def _sight(machine: Machine) -> Sight:
    return Sight(machine.snapshot(), machine.sound, machine.strokes())


def _fields(playback: Playback, sight: Sight) -> Row:
    chip = {f"chip.register[{number}]": value for number, value in enumerate(sight.sound)}
    return {**describe(sight.state, playback.project), **chip}


def _tenths(strokes: ArrayLike) -> list[int]:
    return list(map(round, (np.reshape(strokes, (-1, 5)) * TENTHS).ravel().tolist()))
