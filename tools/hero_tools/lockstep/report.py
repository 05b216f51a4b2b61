"""A lockstep run as one HTML page that needs nothing else."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hero_py.content.scripts import spell_controls
from hero_py.game import Game, Machine
from hero_py.layout import Values
from hero_tools import filetypes
from hero_tools.cartridge import RomGame
from hero_tools.handwritten import HandWrittenGame
from hero_tools.hooks import Row
from hero_tools.lockstep.run import LockstepOptions, lockstep
from hero_tools.playback import Playback
from hero_tools.saving import save
from hero_tools.webpages import fill

MOST_FRAMES = 600
TEMPLATE = Path(__file__).with_suffix(".html")
TENTHS = (10, 10, 10, 10, 1)


class Sample(NamedTuple):
    """One side after a frame. Only the frames that stay in the page are put into words."""

    state: Values | Mapping[str, int]
    """With a hand-written cartridge, only the mapped fields."""
    sound: bytes
    strokes: ArrayLike


def save_report(playback: Playback, options: LockstepOptions, path: Path) -> None:
    """Run a script, and write its last frames: both pictures and both states."""
    kept: deque[tuple[int, int, list[Sample]]] = deque(maxlen=MOST_FRAMES)

    def sample(machine: Machine | HandWrittenGame) -> Sample:
        if isinstance(machine, HandWrittenGame):
            return Sample(machine.mapped(), b"", machine.strokes())
        if options.handwritten:
            mapped = options.handwritten.in_python(machine.snapshot(), playback.hooks)
            return Sample(mapped, b"", machine.strokes())
        return Sample(machine.snapshot(), machine.sound, machine.strokes())

    def keep(frame: int, controls: int, game: Game, rom: RomGame | HandWrittenGame) -> None:
        kept.append((frame, controls, [sample(game), sample(rom)]))

    outcome = lockstep(playback, options, keep)
    found = outcome.difference
    mismatch = found and found.mismatch
    data = {
        "title": str(playback.script.path or "a script"),
        "verdict": str(outcome),
        "field": found and found.field,
        "wrong": [_tenths([line]) for line in mismatch[1:] if line] if mismatch else [],
        "keys": list(_fields(playback, sample(Game(playback.content)))),
        "frames": [
            {
                "number": number,
                "held": spell_controls(controls, playback.project.rules),
                "values": [list(_fields(playback, each).values()) for each in samples],
                "strokes": [_tenths(each.strokes) for each in samples],
            }
            for number, controls, samples in kept
        ],
    }
    save(path, fill(TEMPLATE, data), filetypes.HTML)


def _fields(playback: Playback, sample: Sample) -> Row:
    if isinstance(sample.state, Mapping):
        return {**sample.state}
    chip = {f"chip.register[{number}]": value for number, value in enumerate(sample.sound)}
    return {**playback.hooks.describe(sample.state), **chip}


def _tenths(strokes: ArrayLike) -> list[int]:
    return list(map(round, (np.reshape(strokes, (-1, 5)) * TENTHS).ravel().tolist()))
