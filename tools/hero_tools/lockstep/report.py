"""A lockstep run as one HTML page that needs nothing else."""

from __future__ import annotations

import json
from collections import deque
from pathlib import Path

from hero_py import Game
from hero_tools.cartridge import RomGame
from hero_tools.lockstep.run import Terms, lockstep
from hero_tools.playback import Playback
from hero_tools.saving import save
from hero_tools.trace import describe

MOST_FRAMES = 600
TEMPLATE = Path(__file__).with_suffix(".html")
TENTHS = (10, 10, 10, 10, 1)


def save_report(playback: Playback, terms: Terms, path: Path) -> None:
    """Run a script, and write its last frames: both pictures and both states."""
    kept: deque[tuple[int, list[object]]] = deque(maxlen=MOST_FRAMES)

    def keep(frame: int, controls: int, game: Game, rom: RomGame) -> None:
        kept.append((frame, [_side(playback, game), _side(playback, rom)]))

    outcome = lockstep(playback, terms, keep)
    data = {
        "title": str(playback.script.path or "a script"),
        "verdict": str(outcome),
        "field": outcome.difference and outcome.difference.field,
        "keys": list(describe(Game(playback.content).snapshot(), playback.project)),
        "frames": list(kept),
    }
    # With no `<` in it, no name can close the script element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    save(path, TEMPLATE.read_text("utf-8").replace("__DATA__", text))


def _side(playback: Playback, machine: Game | RomGame) -> object:
    strokes = [
        round(value * factor)
        for stroke in machine.strokes()
        for value, factor in zip(stroke, TENTHS, strict=True)
    ]
    return [list(describe(machine.snapshot(), playback.project).values()), strokes]
