"""Pictures of the screen as files: PNG, SVG and GIF."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hero_py.picture import REACH
from hero_tools import filetypes
from hero_tools.saving import replacing, save

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL.Image import Image

Lines = Sequence[Sequence[float]]
PYTHON_COLOUR, ROM_COLOUR = (60, 255, 90), (255, 60, 220)
GIF_STEP = 2
"""Browsers slow down a GIF of 50 pictures a second, so it shows every other frame."""


def save_png(strokes: ArrayLike, path: Path, size: int, coloured: bool = False) -> None:
    """The picture as the window shows it."""
    with replacing(path, filetypes.PNG) as scratch:
        _image(strokes, size, coloured).save(scratch, "PNG")


def save_gif(frames: Iterable[ArrayLike], path: Path, size: int, coloured: bool = False) -> None:
    """A film of every GIF_STEPth frame, at the game's own speed, in 16 shades of each colour."""
    import numpy as np
    from PIL import Image, ImageOps

    from hero_py.screen.phosphor import PHOSPHOR, tints

    greys = Image.frombytes("L", (16, 1), bytes(range(0, 256, 17)))
    palette = ImageOps.colorize(greys, "black", "white", PHOSPHOR, midpoint=170).tobytes()
    nearest = [round(grey / 17) for grey in range(256)]
    bands = np.zeros((size, 1), np.uint8)
    if coloured:  # The palette has room for 16 bands of the overlay.
        rows = tints(np.linspace(REACH, -REACH, size))
        strip = Image.fromarray(rows[:, None]).quantize(16)
        bands = np.asarray(strip) * 16
        colours = np.reshape(strip.getpalette() or [], (-1, 1, 3))
        palette = (colours * np.linspace(0, 1, 16)[:, None]).astype(np.uint8).tobytes()

    def in_shades(strokes: ArrayLike) -> Image.Image:
        shades = np.asarray(_image(strokes, size).convert("L").point(nearest))
        image = Image.fromarray((bands + shades) * (shades > 0))  # One black packs best.
        image.putpalette(palette)
        return image

    film = map(in_shades, frames)
    timing = {"duration": 20 * GIF_STEP, "loop": 0}
    with replacing(path, filetypes.GIF) as scratch:
        next(film).save(scratch, "GIF", save_all=True, append_images=film, optimize=False, **timing)


def save_svg(strokes: Lines, path: Path, size: int) -> None:
    """The strokes themselves, a line each."""
    lines = "".join(
        f'<line x1="{x0:.2f}" y1="{-y0:.2f}" x2="{x1:.2f}" y2="{-y1:.2f}"'
        f' opacity="{intensity / 127:.2f}"/>\n'
        for x0, y0, x1, y1, intensity in strokes
    )
    square = f'x="{-REACH}" y="{-REACH}" width="{2 * REACH}" height="{2 * REACH}"'
    save(
        path,
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}"'
        f' viewBox="{-REACH} {-REACH} {2 * REACH} {2 * REACH}">\n<rect {square}/>\n'
        f'<g stroke="#dff" stroke-width="0.8" stroke-linecap="round">\n{lines}</g>\n</svg>\n',
        filetypes.SVG,
    )


def save_overlay(python: Lines, rom: Lines, path: Path, size: int = 1056) -> None:
    """Two pictures in one: green where only Python drew, magenta where only the beam did."""
    from PIL import Image, ImageChops, ImageDraw

    zoom = size / (2 * REACH)
    layers = []
    for strokes, colour in (python, PYTHON_COLOUR), (rom, ROM_COLOUR):
        layers.append(Image.new("RGB", (size, size)))
        pen = ImageDraw.Draw(layers[-1])
        for x0, y0, x1, y1, intensity in strokes:
            ends = [(zoom * (REACH + x), zoom * (REACH - y)) for x, y in ((x0, y0), (x1, y1))]
            pen.line(ends, tuple(round(part * intensity / 127) for part in colour), width=3)
    with replacing(path, filetypes.PNG) as scratch:
        ImageChops.add(layers[0], layers[1]).save(scratch, "PNG")


def _image(strokes: ArrayLike, size: int, coloured: bool = False) -> Image:
    from PIL import Image

    from hero_py.screen import render

    surface = render(strokes, (size, size), coloured=coloured)
    return Image.frombuffer("RGB", (size, size), surface.get_buffer().raw, "raw", "BGRX")
