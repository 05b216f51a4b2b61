"""Polylines from an SVG file, and to one. SVG's y runs downward, and ours upward."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from hero_py.content.document import read_text
from hero_py.content.problems import refusal
from hero_py.content.sprites import Box
from hero_tools.editor.model.figures import Figure, Figures, Point, box_of, middle

MOST_POINTS = 20_000
MOST_ELEMENTS = 20_000


class Drawing:
    """The outlines of the paths and shapes that an SVG file shows, without text or images."""

    def __init__(self, path: Path) -> None:
        import svgelements

        text = read_text(path)
        try:
            _check_size(root := ElementTree.fromstring(text))
            _hide_definitions(root)
            tidied = io.BytesIO(ElementTree.tostring(root))
            document = svgelements.SVG.parse(tidied, on_error="raise")
            to_own_units = ~svgelements.Matrix(document.viewbox_transform)
            self._segments = [
                segment
                for shape in document.elements()
                if isinstance(shape, svgelements.Shape)
                and shape.values.get("visibility") != "hidden"
                and (shape.values.get("fill"), shape.values.get("stroke")) != ("none", "none")
                for segment in abs(svgelements.Path(shape) * to_own_units)
            ]
        except Exception as error:  # The library has no exception of its own for a bad file.
            raise refusal(f"this SVG cannot be read: {error}", path) from None
        if len(self._segments) > MOST_POINTS:
            raise refusal(f"it has more than {MOST_POINTS:,} segments; simplify it first", path)
        if not self.polylines(1):
            raise refusal("it has no paths or shapes; convert any text to paths first", path)

    def polylines(self, pieces: int) -> Figures:
        """It in its own units, with each curve as this many strokes."""
        import svgelements

        lines: list[list[Point]] = []
        for segment in self._segments:
            if isinstance(segment, svgelements.Move) or not lines:
                lines.append([])
            count = pieces if isinstance(segment, svgelements.Curve) else 1
            along = [*(segment.point(at / count) for at in range(1, count)), segment.end]
            lines[-1] += [(point.x, -point.y) for point in along if point is not None]
        return tuple(Figure("frame", tuple(line)) for line in lines if len(set(line)) > 1)


def _hide_definitions(root: ElementTree.Element) -> None:
    """SVG draws no symbol, mask or marker where it stands. The library does, unless in `defs`."""
    for parent in list(root.iter()):
        for index, element in enumerate(parent):
            if element.tag.rpartition("}")[2] in ("symbol", "mask", "marker"):
                parent[index] = ElementTree.Element("defs")
                parent[index].append(element)


def _check_size(root: ElementTree.Element) -> None:
    """Each `use` copies what it names, so a small file could grow without end."""
    named = {f"#{each.get('id')}": each for each in root.iter()}
    pending = [root]
    for element in pending:
        links = (value for key, value in element.items() if key.endswith("href"))
        pending += [*element, *(named[link] for link in links if link in named)]
        if len(pending) > MOST_ELEMENTS:
            raise ValueError(f"it has more than {MOST_ELEMENTS:,} elements")


def sized(figures: Figures, size: float | None, about: Point, step: float) -> Figures:
    """Polylines on a grid: with their longer side this long about a point, or else as they are."""
    box = box_of(point for figure in figures for point in figure.points)
    scale = size / max(box.right - box.left, box.top - box.bottom) if size else 1
    origin = middle(box) if size else about

    def placed(point: Point) -> Point:
        x, y = (about[axis] + (point[axis] - origin[axis]) * scale for axis in (0, 1))
        return round(x / step) * step, round(y / step) * step

    lines = (tuple(point for point, _ in groupby(map(placed, f.points))) for f in figures)
    return tuple(Figure("frame", line) for line in lines if len(line) > 1)


def to_svg(lines: Iterable[Sequence[Point]], box: Box) -> str:
    """A document that shows a box. One of its units is one of ours, with the same origin."""
    left, right, bottom, top = box
    paths = ("M" + " L".join(f"{x:g},{0 - y:g}" for x, y in line) for line in lines)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:g} {-top:g} {right - left:g}'
        f' {top - bottom:g}" fill="none" stroke="black" stroke-width="{(right - left) / 200:g}">\n'
        + "".join(f'  <path d="{path}"/>\n' for path in paths)
        + "</svg>\n"
    )
