"""What a map is made of, and how it is written. Units are the game's, but y runs down."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import NamedTuple

from hero_tools import filetypes
from hero_tools.saving import replacing, save

PAPER = "#0d0f14"
PIXELS_A_UNIT = 2
MOST_PIXELS = 9_000_000
SMOOTHING = 2
"""Pillow's lines are jagged, so a PNG is drawn this many times too large and then reduced."""

Point = tuple[float, float]


class Lines(NamedTuple):
    """Polylines. A colour is `#rrggbb` or `#rrggbbaa`."""

    paths: Sequence[Sequence[Point]]
    colour: str
    width: float = 1


class Fill(NamedTuple):
    """Rectangles, each a left, top, right and bottom."""

    boxes: Sequence[tuple[float, float, float, float]]
    colour: str


class Label(NamedTuple):
    """A line of text, from the left end of its baseline."""

    text: str
    at: Point
    colour: str
    size: float


Mark = Lines | Fill | Label


@dataclass
class Sheet:
    """Groups of marks, each with the place of its origin."""

    width: float
    height: float
    groups: list[tuple[Point, list[Mark]]] = field(default_factory=list)


def write_sheet(sheet: Sheet, path: Path) -> None:
    """Write a map in the format that the file's name asks for."""
    if path.suffix.lower() == ".svg":
        save(path, "\n".join(_svg(sheet)), filetypes.SVG)
    else:
        _write_png(sheet, path)


def _svg(sheet: Sheet) -> Iterator[str]:
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {sheet.width:g} {sheet.height:g}"'
        ' stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif">'
    )
    yield f'<rect width="100%" height="100%" fill="{PAPER}"/>'
    for (x, y), marks in sheet.groups:
        yield f'<g transform="translate({x:g} {y:g})">'
        yield from map(_element, marks)
        yield "</g>"
    yield "</svg>\n"


def _paint(what: str, colour: str) -> str:
    opacity = f' {what}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
    return f'{what}="{colour[:7]}"{opacity}'


def _element(mark: Mark) -> str:
    match mark:
        case Lines(paths, colour, width):
            data = "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in path) for path in paths)
            pen = f'{_paint("stroke", colour)} stroke-width="{width:g}"'
            return f'<path fill="none" {pen} d="{data}"/>'
        case Fill(boxes, colour):
            data = "".join(f"M{x0:g},{y0:g}H{x1:g}V{y1:g}H{x0:g}z" for x0, y0, x1, y1 in boxes)
            return f'<path {_paint("fill", colour)} shape-rendering="crispEdges" d="{data}"/>'
        case Label(text, (x, y), colour, size):
            legal = "".join(letter if letter.isprintable() else " " for letter in text)
            font = f'font-size="{size:g}" {_paint("fill", colour)}'
            return f'<text x="{x:g}" y="{y:g}" {font}>{escape(legal)}</text>'


def _write_png(sheet: Sheet, path: Path) -> None:
    from PIL import Image, ImageDraw, ImageFont

    scale = SMOOTHING * min(PIXELS_A_UNIT, math.sqrt(MOST_PIXELS / sheet.width / sheet.height))
    image = Image.new("RGB", (round(sheet.width * scale), round(sheet.height * scale)), PAPER)
    pen = ImageDraw.Draw(image, "RGBA")
    for (left, top), marks in sheet.groups:

        def at(x: float, y: float, left: float = left, top: float = top) -> Point:
            return (left + x) * scale, (top + y) * scale

        for mark in marks:
            match mark:
                case Lines(paths, colour, width):
                    for points in paths:
                        thickness = max(round(width * scale), 1)
                        pen.line([at(*point) for point in points], colour, thickness, "curve")
                case Fill(boxes, colour):
                    for x0, y0, x1, y1 in boxes:
                        pen.rectangle((at(x0, y0), at(x1, y1)), colour)
                case Label(text, place, colour, size):
                    font = ImageFont.load_default(size * scale)
                    pen.text(at(*place), " ".join(text.split()), colour, font, "ls")
    with replacing(path, filetypes.PNG) as scratch:
        image.reduce(SMOOTHING).save(scratch, "PNG")
