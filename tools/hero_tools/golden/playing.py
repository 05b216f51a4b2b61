"""A script's frames as a trace has them, and the first on which they depart from a trace."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import starmap
from pathlib import Path
from struct import Struct

from hero_py.game import Game
from hero_tools.golden.files import END, MADE_FROM, Facts, frames_in, read_trace
from hero_tools.golden.fingerprints import digest
from hero_tools.hooks import PICTURE, Row
from hero_tools.playback import Playback

FRAMES = "frames"
"""Stands for a field when it is the script's length that differs."""
_STROKE = Struct(">5f")  # exact, since positions count in sixteenths


@dataclass
class Comparison:
    """How far a run kept to its trace."""

    frame: int = 0
    """The frame on which it departed, or else the last."""
    differences: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each field that differs on that frame, what was expected and what came."""
    made_from: Facts = field(default_factory=dict)
    """The trace's fingerprints up to there."""
    unrecorded: list[str] = field(default_factory=list)
    """The fields that the trace lacks, such as those that the rules have gained since."""


def left_out(playback: Playback, state_only: bool) -> set[str]:
    """The keys that are neither recorded nor compared.

    Memos always are, since a trace must outlive a change that only makes the rules faster.
    """
    hooks = playback.hooks
    keys = {each.name for each in hooks.layout.fields if each.memo}
    if state_only:
        keys |= {PICTURE, *filter(hooks.is_sound, hooks.layout.index)}
    return keys


def frames(playback: Playback, state_only: bool) -> Iterator[Facts]:
    """What each frame changes. The first changes everything."""
    game, ignored = Game(playback.content), left_out(playback, state_only)
    last: Row = {}
    for values in playback.states(game):
        row = playback.hooks.describe(values)
        if not state_only:
            row[PICTURE] = digest(b"".join(starmap(_STROKE.pack, game.strokes())))
        yield {k: str(v) for k, v in row.items() if last.get(k) != v and k not in ignored}
        last = row


def compare(playback: Playback, trace: Path, state_only: bool, until: int = 0) -> Comparison:
    """Play a script in Python beside a trace, until they differ, end, or reach a given frame."""
    result, ignored = Comparison(), left_out(playback, state_only)
    played = frames(playback, state_only)
    expected: Facts = {}
    now: Facts = {}
    for word, facts in read_trace(trace):
        if word == MADE_FROM:
            result.made_from |= facts
            continue
        changes = next(played, None)
        if word == END and changes is None:
            break
        result.frame += 1
        if word == END or changes is None:
            result.differences = {FRAMES: (str(frames_in(trace)), str(playback.script.frames))}
            break
        expected |= {key: value for key, value in facts.items() if key not in ignored}
        now |= changes
        if not expected.items() <= now.items():
            result.differences = {
                key: (value, now.get(key, "gone"))
                for key, value in expected.items()
                if now.get(key) != value
            }
        if result.differences or result.frame == until:
            break
    result.unrecorded = [key for key in now if key not in expected]
    return result
