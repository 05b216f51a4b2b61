"""Cave outlines: polylines as they are drawn, and the segments that they collide as.

A stroke that is more level than steep becomes flats, and any other becomes uprights. A slanted
stroke is cut into equal stairs, so that a flat is never more than one of the player's steps above
the next. Segments that touch end to end are merged, and each kind is sorted by its place.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from hero_py.content.forms import Built, Fields, File, Named, Record
from hero_py.content.scalars import BYTE, Number
from hero_py.content.sprites import PointForm, polylines
from hero_py.kit.pen import Shape
from hero_py.rules.atlas import Outline, Segment, X, Y
from hero_py.rules.player import STEP
from hero_py.ruleset import CaveRuleset, cave_rules

MOST_OUTLINES = 2000
WIDEST_GAP = 8
"""Between the uprights of a steep line. The player is wider."""

Polyline = tuple[tuple[int, int], ...]
Span = tuple[int, int, int]
"""A segment's `at`, `start` and `end`."""


class Cave(NamedTuple):
    """An outline as it is written, and as it is built."""

    cave: tuple[Polyline, ...]
    decor: tuple[Polyline, ...]
    outline: Outline


def _stairs(along: int, across: int, length: int, drift: int, pitch: int) -> Iterator[Span]:
    """Pieces of a line that runs `length` along one axis, each at the middle of its drift."""
    count = max(-(-abs(drift) // pitch), 1)
    for piece in range(count):
        at = across + (drift * (2 * piece + 1) + count) // (2 * count)
        yield at, along + length * piece // count, along + length * (piece + 1) // count


def _merged(spans: list[Span], rules: CaveRuleset) -> tuple[Segment, ...]:
    joined: list[Span] = []
    for at, start, end in sorted(spans):
        if joined and joined[-1][0] == at and start <= joined[-1][2]:
            joined[-1] = at, joined[-1][1], max(end, joined[-1][2])
        else:
            joined.append((at, start, end))
    return tuple(rules["atlas.Segment"](*span) for span in joined)


@lru_cache(maxsize=MOST_OUTLINES)
def build_outline(
    cave: tuple[Polyline, ...], decor: tuple[Polyline, ...] = (), rules: CaveRuleset | None = None
) -> Outline:
    """The outline of some polylines. Equal polylines give the same object."""
    rules = rules or cave_rules()
    level: list[Span] = []
    steep: list[Span] = []
    for polyline in cave:
        for (x0, y0), (x1, y1) in pairwise(polyline):
            if abs(y1 - y0) > abs(x1 - x0):
                (y0, x0), (y1, x1) = sorted([(y0, x0), (y1, x1)])
                steep += _stairs(y0, x0, y1 - y0, x1 - x0, WIDEST_GAP)
            elif x0 != x1:
                (x0, y0), (x1, y1) = sorted([(x0, y0), (x1, y1)])
                level += _stairs(x0, y0, x1 - x0, y1 - y0, STEP)
    outline: Outline = rules["atlas.Outline"](
        Shape(cave, uniform=False),
        _merged(level, rules),
        _merged(steep, rules),
        Shape(decor, uniform=False) if decor else None,
    )
    return outline


def read_cave(rules: CaveRuleset, fields: Fields) -> Cave:
    """Build the `cave` and `decor` of a room or a shared outline."""
    cave, decor = fields.get("cave", ()), fields.get("decor", ())
    if (strokes := sum(len(polyline) - 1 for polyline in cave + decor)) > BYTE:
        raise fields.complain("cave", f"the outline has {strokes} strokes; the most is {BYTE}")
    outline = build_outline(cave, decor, rules)
    for way, segments in ("level", outline.flats), ("upright", outline.uprights):
        if len(segments) > BYTE:
            cause = f"the cave collides as {len(segments)} {way} segments; the most is {BYTE}"
            fields.complain("cave", f"{cause}, so use fewer slanted lines")
    return Cave(cave, decor, outline)


_DRAWING = polylines(PointForm(Number.declared(X), Number.declared(Y)))
CAVE_KEYS = {"cave": _DRAWING, "decor": _DRAWING}


def outlines_file(rules: CaveRuleset) -> File:
    """The form of a file of shared outlines."""
    outline = Built(Record({}, CAVE_KEYS), partial(read_cave, rules))
    return File("an outline file", {"outlines": Named(outline, "outline", MOST_OUTLINES)})
