"""Random controls and tunings, for fuzzing any game."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from hero_py.content import Run
from hero_py.content.scalars import form_of
from hero_py.layout import declarations, scalar
from hero_py.ruleset import Tuning

USUAL_REACH = 4


def random_settings(rng: Random, preset: Tuning) -> dict[str, str]:
    """An allowed change of a tuning: none, a few values or all, and often at a range's very end.

    A bare `int` states no range of its own, so it is only tried near the value that it has.
    """
    settings = {}
    share = rng.choice((0, 0.1, 0.3, 1))
    for name, hint in declarations(type(preset)).items() if preset is not None else ():
        field = scalar(hint, name)
        if field and rng.random() < share:
            now = getattr(preset, name)
            allowed = [*field.names] if field.names else field.allowed
            if hint is int:
                low, high = sorted((now // USUAL_REACH or now, now * USUAL_REACH))
                allowed = range(max(low, allowed[0]), min(high, allowed[-1]) + 1)
            value = rng.choice((allowed[0], allowed[-1], *rng.choices(allowed, k=4)))
            settings[name] = form_of(field).spell(value)
    return settings


def random_play(rng: Random, frames: int) -> tuple[Run, ...]:
    """Controls from power-on, for at most so many frames."""
    return first_frames(_runs(rng), min(frames, rng.choice((100, 400, 1500, 4000))))


def first_frames(runs: Iterator[Run], frames: int) -> tuple[Run, ...]:
    """As much of some inputs as lasts so many frames."""
    kept = []
    while frames and (run := next(runs, None)):
        kept.append(run._replace(frames=min(run.frames, frames)))
        frames -= kept[-1].frames
    return tuple(kept)


def _runs(rng: Random) -> Iterator[Run]:
    """Spells of play, each with its own pace and its own liking for each control."""
    while True:
        likings = [rng.choice((0, 0.1, 0.3, 0.5, 0.9)) for _ in range(8)]
        longest = rng.choice((3, 10, 10, 30, 120))
        for _ in range(rng.randint(2, 40)):
            controls = sum(1 << bit for bit, liking in enumerate(likings) if rng.random() < liking)
            yield Run(rng.randint(1, longest), controls)
