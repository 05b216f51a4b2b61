"""Wanted figures, and the tunings that come nearest to them.

A tuning's *miss* is the root mean square of its figures' errors, each as a share of the figure that
is wanted. With a grid, its points are simply ranked. With none, each tuning value is searched by
itself, so that a designer sees every single change that would do.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from hero_py.content import tuning_keys
from hero_py.content.problems import quoted, unknown
from hero_py.content.scalars import Number, number
from hero_py.rules.atlas import Content
from hero_py.ruleset import cave_rules
from hero_tools.caves.figures import FIGURES
from hero_tools.errors import UsageError
from hero_tools.tune.figures import Value

SAMPLES = 12
"""The values that each round of a search tries."""

Aims = Mapping[str, float]
"""The wanted value of some figures, by name."""

_BY_NAME = {figure.name: figure for figure in FIGURES}


def parse_aims(texts: Sequence[str]) -> Aims:
    """Each text is `FIGURE=VALUE`."""
    aims = {}
    for text in texts:
        name, equals, value = (part.strip() for part in text.casefold().partition("="))
        if not equals:
            raise UsageError(f"an aim is like hover_time=15, not {quoted(text)}")
        if name not in _BY_NAME:
            raise UsageError(unknown("figure", name, _BY_NAME))
        if name in aims:
            raise UsageError(f"{name} is aimed at twice")
        try:
            aims[name] = number(value, name)
        except ValueError as error:
            raise UsageError(str(error)) from None
        if aims[name] < 0:
            raise UsageError(f"{name} is never below 0, so it cannot be {value}")
    return aims


def miss(figures: Mapping[str, Value], aims: Aims) -> float:
    """How far some figures are from the aims. One that has no end misses by an infinite amount."""
    errors = [
        math.inf if (found := figures[name]) is None else (found - wanted) / (wanted or 1)
        for name, wanted in aims.items()
    ]
    return math.hypot(*errors) / math.sqrt(len(errors))


def single_changes(content: Content, aims: Aims) -> list[dict[str, str]]:
    """For each tuning value that can bring the figures nearer by itself, its best setting."""
    tuning = content.presets[content.first_preset].tuning

    @cache
    def miss_with(name: str, value: int) -> float:
        changed = replace(tuning, **{name: value})
        return miss({aim: _BY_NAME[aim].measure(content, changed) for aim in aims}, aims)

    changes = []
    for name, form in tuning_keys(cave_rules(content).tuning).items():
        if not isinstance(form, Number):
            continue
        present, span = getattr(tuning, name), form.allowed
        nearby = {value for value in (present // 2, 2 * present, span[-1]) if value in span}
        if {miss_with(name, value) for value in nearby} == {miss_with(name, present)}:
            continue
        best = present
        while True:
            samples = _spread(span, best)
            best = min(samples, key=lambda it: (miss_with(name, it), abs(it - present)))
            if len(samples) == len(span):
                break
            at = samples.index(best)
            low, high = samples[max(at - 1, 0)], samples[min(at + 1, len(samples) - 1)]
            span = range(low, high + 1, span.step)
        # Any figure can be made 0, which misses by 1, by a tuning that cannot fly.
        if miss_with(name, best) < min(miss_with(name, present), 1):
            changes.append({name: form.spell(best)})
    return changes


def _spread(span: range, also: int) -> list[int]:
    """Values from end to end of a range, and one more. They lie closer where they are smaller."""
    places = {round((len(span) - 1) * (step / SAMPLES) ** 2) for step in range(SAMPLES + 1)}
    return sorted({also, *(span if len(span) <= SAMPLES else map(span.__getitem__, places))})
