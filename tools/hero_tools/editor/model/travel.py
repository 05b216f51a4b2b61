"""Setting how far a thing travels, or how wide it is, by where its ends should be.

A kind says only where given keys would take it, in its `strays`. To move one end, every value of
every key is tried, and the one that comes nearest wins. So a new kind needs no code here.

A thing with a `vx` flies until rock turns it, so it has a speed to set, and no ends.
"""

from __future__ import annotations

from collections.abc import Iterator

from hero_py.content.scalars import Number
from hero_py.content.sprites import Box
from hero_tools.editor.model.figures import Figure


def travel(figure: Figure) -> Box:
    """The box that a thing moves or lies in, about its own point."""
    thing = figure.thing()
    return Box(*thing.strays()) if thing else Box(0, 0, 0, 0)


def movable_ends(figure: Figure) -> list[int]:
    """The sides of its travel that its keys can move, as indexes of a `Box`."""
    return [side for axis in (0, 1) if _keys(figure, axis) for side in (2 * axis, 2 * axis + 1)]


def with_end(figure: Figure, side: int, to: float) -> Figure:
    """The thing with one end of its travel as near to a coordinate as it can be."""
    axis, point, box = side // 2, figure.points[0], travel(figure)
    kept = point[axis] + box[side ^ 1]

    def options() -> Iterator[tuple[tuple[float, ...], Figure]]:
        for name, values in _keys(figure, axis).items():
            for value in values:
                ends = travel(changed := _with(figure, name, value))[2 * axis :][:2]
                for fixed, moved in ends, ends[::-1]:
                    at = kept - fixed
                    miss = (
                        abs(at + moved - to),
                        at != point[axis],
                        abs(value - figure.values()[name]),
                    )
                    yield (
                        miss,
                        changed._replace(points=((point[0], at) if axis else (at, point[1]),)),
                    )

    return min(options(), key=lambda option: option[0])[1]


def speed(figure: Figure) -> int | None:
    """A flier's speed, which is negative if it sets off to the left. Other things have none."""
    return figure.values().get("vx") if _speeds(figure) else None


def with_speed(figure: Figure, wanted: float) -> Figure:
    """A flier with the nearest speed that its kind allows."""
    nearest = min(_speeds(figure), key=lambda each: abs(each - wanted))
    return figure if nearest == speed(figure) else _with(figure, "vx", nearest)


def _speeds(figure: Figure) -> range:
    form = figure.kind and figure.kind.keys.get("vx")
    return form.allowed if isinstance(form, Number) and form.unit == 1 else range(0)


def _keys(figure: Figure, axis: int) -> dict[str, list[float]]:
    """The keys that change its travel along an axis, with the values that a file may give them."""
    found = {}
    for name in figure.values():
        if figure.kind and isinstance(form := figure.kind.keys[name], Number):
            values = form.allowed[:: len(form.allowed) // 512 + 1]
            ends = (travel(_with(figure, name, values[at] / form.unit)) for at in (0, -1))
            if len({box[2 * axis :][:2] for box in ends}) > 1:
                found[name] = [value / form.unit for value in values]
    return found


def _with(figure: Figure, name: str, value: float) -> Figure:
    return figure._replace(keys={**figure.keys, name: int(value) if value % 1 == 0 else value})
