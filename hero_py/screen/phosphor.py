"""Strokes as light: a sharp core, a close bloom and a wide halo.

Blurring a whole screen is slow, and a vector picture is mostly dark. So the work follows the
strokes: the core is computed for the few pixels across each, and the glow is a soft spot added
at even steps along it, as the beam itself would leave.

The tube had one colour, so each game came with a sheet of tinted plastic to put in front of it.
A `coloured` picture is drawn in white, and then multiplied by such a sheet.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from hero_py.picture import SHEET, SQUARE

Colour = tuple[int, int, int]
Rows = NDArray[np.float32]
Counts = NDArray[np.intp]

PHOSPHOR: Colour = (110, 185, 255)
"""The colour of the glow. The core of a bright stroke burns through it to white."""
BRIGHTEST = 127
WHITE: Colour = (255, 255, 255)

CORE_RADIUS = 0.27
THINNEST_CORE = 0.6
GLOWS = ((0.85, 100), (3.2, 32))
"""The bloom and the halo: the spread in units, and the level beside a long, bright stroke."""
SPOT_LEVELS = 24


@dataclass(frozen=True)
class View:
    """Where units fall on a surface: centred in `rect`, as large as shows `reach` each way."""

    rect: pygame.Rect
    reach: tuple[float, float] = SQUARE

    @property
    def scale(self) -> float:
        """Pixels in a unit."""
        return max(min(self.rect.w / self.reach[0], self.rect.h / self.reach[1]), 1) / 2

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """The place on the surface of a point in units."""
        return self.rect.centerx + x * self.scale, self.rect.centery - y * self.scale


def render(
    strokes: ArrayLike,
    size: tuple[int, int],
    reach: tuple[float, float] = SQUARE,
    coloured: bool = False,
) -> pygame.Surface:
    """A picture on a new surface. It needs no display."""
    surface = pygame.Surface(size, depth=32)
    draw(surface, strokes, View(surface.get_rect(), reach), coloured)
    return surface


def draw(surface: pygame.Surface, strokes: ArrayLike, view: View, coloured: bool = False) -> None:
    """Add glowing strokes to a surface: rows of x0, y0, x1, y1 and an intensity to 127."""
    _light(surface, strokes, view, WHITE if coloured else PHOSPHOR, glowing=True)
    if coloured:
        surface.blit(_sheet(view.rect.size, view.scale), view.rect, None, pygame.BLEND_RGB_MULT)


def tints(heights: ArrayLike) -> NDArray[np.uint8]:
    """The colour overlay's red, green and blue at some heights."""
    channels = zip(*SHEET.values(), strict=True)
    blended = [np.interp(np.asarray(heights, float), list(SHEET), each) for each in channels]
    return np.stack(blended, axis=-1).astype(np.uint8)


@lru_cache(maxsize=2)
def _sheet(size: tuple[int, int], scale: float) -> pygame.Surface:
    column = tints((size[1] / 2 - np.arange(size[1])) / scale)
    sheet = pygame.Surface(size, depth=32)
    pygame.surfarray.blit_array(sheet, np.broadcast_to(column, (*size, 3)))
    return sheet


def trace(surface: pygame.Surface, strokes: ArrayLike, view: View, tint: Colour) -> None:
    """Add thin strokes of one colour, with no glow: for what is drawn over the game."""
    _light(surface, strokes, view, tint, glowing=False)


def is_canvas(surface: pygame.Surface) -> bool:
    """Whether strokes can be drawn on a surface."""
    return surface.get_bytesize() == 4 and not surface.get_masks()[3]


def _light(
    surface: pygame.Surface, strokes: ArrayLike, view: View, tint: Colour, glowing: bool
) -> None:
    if not is_canvas(surface):
        raise ValueError("strokes need a surface of 32 bits a pixel, with no alpha")
    area = view.rect.clip(surface.get_rect())
    rows = np.asarray(strokes, np.float32).reshape(-1, 5)
    x, y = view.pixel(0, 0)
    flip = np.array([1, -1, 1, -1], "f") * view.scale
    ends = rows[:, :4] * flip + np.array([x - area.x, y - area.y] * 2, "f")
    ends, seen = _clip(ends, area.size)
    seen &= rows[:, 4] > 0
    if not (area and seen.any()):
        return
    ends, power = ends[seen], np.minimum(rows[seen, 4] / BRIGHTEST, 1)

    canvas = surface.subsurface(area)
    radius = max(CORE_RADIUS * view.scale * (1 if glowing else 0.6), THINNEST_CORE)
    _core(canvas, ends, power, radius, _palette(tint, glowing, canvas.get_shifts()))
    if glowing:
        for spread, level in GLOWS:
            # Rounded, so that dragging a window's edge seldom needs new spots.
            sigma = max(round(spread * view.scale * 2) / 2, 1)
            _glow(canvas, ends, power, sigma, _spots(sigma, level, tint))


def _clip(ends: Rows, size: tuple[int, int]) -> tuple[Rows, NDArray[np.bool_]]:
    """Cut strokes to a box at the origin, and say of which something is left."""
    start, span = ends[:, :2], ends[:, 2:] - ends[:, :2]
    slope = np.where(span == 0, np.float32(1e-9), span)
    near, far = -start / slope, (np.array(size, "f") - start) / slope
    enter = np.maximum(np.minimum(near, far).max(axis=1, keepdims=True), 0)
    leave = np.minimum(np.maximum(near, far).min(axis=1, keepdims=True), 1)
    return np.hstack([start + span * enter, start + span * leave]), (enter <= leave)[:, 0]


def _ranks(counts: Counts) -> Rows:
    """0, 1, 2 ... up to each count in turn."""
    starts = np.cumsum(counts) - counts
    return (np.arange(counts.sum()) - np.repeat(starts, counts)).astype(np.float32)


def _core(
    canvas: pygame.Surface, ends: Rows, power: Rows, radius: float, palette: NDArray[np.uint32]
) -> None:
    """Light each pixel by its distance from the stroke, so that ends and joints are round.

    A stroke is walked along its longer axis, u, with a short run of pixels across it, in v.
    """
    steep = abs(ends[:, 3] - ends[:, 1]) > abs(ends[:, 2] - ends[:, 0])
    u0, v0, u1, v1 = np.where(steep[:, None], ends[:, [1, 0, 3, 2]], ends).T
    du, dv = u1 - u0, v1 - v0
    length = np.maximum(np.hypot(du, dv), 1e-3)
    du = np.where(du == 0, length, du)
    edge = radius + 0.5
    across = math.ceil(2 * edge * math.sqrt(2))
    first = np.floor(np.minimum(u0, u1) - radius)
    counts = (np.maximum(u0, u1) + radius - first).astype(np.intp) + 1

    width, height = canvas.get_size()
    each = [first, u0, v0, du / length, dv / length, length, power**0.6 * 255, steep]
    u, u0, v0, cos, sin, length, level, turned = np.repeat(np.array(each, "f"), counts, axis=1)
    u += _ranks(counts)
    off_u = u + 0.5 - u0
    v = np.ceil(v0 + off_u * sin / cos - (across + 1) / 2) + np.arange(across, dtype="f")[:, None]
    off_v = v + 0.5 - v0
    along = off_u * cos + off_v * sin
    beyond, beside = along - along.clip(0, length), off_v * cos - off_u * sin
    cover = (edge - np.sqrt(beyond * beyond + beside * beside)).clip(0, 1)

    x = np.where(turned, v, u).clip(0, width - 1).astype(np.intp)
    y = np.where(turned, u, v).clip(0, height - 1).astype(np.intp)
    pixels = pygame.surfarray.pixels2d(canvas)
    pitch = pixels.strides[1] // 4
    flat = np.lib.stride_tricks.as_strided(pixels, ((height - 1) * pitch + width,), (4,))
    np.maximum.at(flat, (y * pitch + x).ravel(), palette.take((cover * level).astype("B").ravel()))


@lru_cache(maxsize=32)
def _palette(tint: Colour, burning: bool, shifts: tuple[int, ...]) -> NDArray[np.uint32]:
    """Pixels by brightness. No channel ever falls, so the greater pixel is the brighter."""
    level = np.linspace(0, 1, 256)[:, None]
    colour = np.add(tint, np.subtract(255, tint) * level * 0.9 * burning) * level
    pixels: NDArray[np.uint32] = (colour.astype(int) << shifts[:3]).sum(axis=1).astype(np.uint32)
    return pixels


def _glow(
    canvas: pygame.Surface, ends: Rows, power: Rows, sigma: float, spots: list[pygame.Surface]
) -> None:
    """Add spots along the strokes, each as bright as the share of its stroke that it stands for."""
    step = _step(sigma)
    span = ends[:, 2:] - ends[:, :2]
    # A stroke that never moves is a dot, on which the beam dwells.
    length = np.maximum(np.hypot(*span.T), min(step, 3))
    counts = np.ceil(length / step).astype(np.intp)
    levels = np.ceil(power * length / (counts * step) * SPOT_LEVELS).astype(np.intp) - 1

    stroke = np.repeat(np.arange(len(ends)), counts)
    part = (_ranks(counts) + 0.5) / counts[stroke]
    corners = ends[stroke, :2] + span[stroke] * part[:, None] - spots[0].width / 2
    chosen = map(spots.__getitem__, levels.clip(0, SPOT_LEVELS - 1)[stroke].tolist())
    places = zip(*np.rint(corners).astype(int).T.tolist(), strict=True)
    canvas.fblits(zip(chosen, places, strict=True), pygame.BLEND_RGB_ADD)


def _step(sigma: float) -> float:
    """The furthest apart that spots can be and still blend into an even line."""
    return 1.9 * sigma


@lru_cache(maxsize=16)
def _spots(sigma: float, level: int, tint: Colour) -> list[pygame.Surface]:
    """A Gaussian spot at each brightness. Noise in the rounding hides the rings of 8-bit colour."""
    half = 4 * math.ceil(0.6 * sigma)  # Pixels are added eight at a time.
    offsets = np.arange(-half, half) + 0.5
    rim = math.exp(-(half**2) / (2 * sigma**2))
    bell = (np.exp(-(offsets**2 + offsets[:, None] ** 2) / (2 * sigma**2)) - rim).clip(0)
    peak = level * _step(sigma) / (sigma * math.sqrt(math.tau))
    light = bell[..., None] * np.divide(tint, 255) * peak
    # An R2 sequence: even noise, without the cost of importing numpy.random.
    noise = (offsets * 0.7548777 + offsets[:, None] * 0.5698403)[..., None] % 1
    spots = [pygame.Surface((2 * half, 2 * half), depth=32) for _ in range(SPOT_LEVELS)]
    for share, spot in enumerate(spots, start=1):
        pygame.surfarray.blit_array(spot, (light * (share / SPOT_LEVELS) + noise).astype(np.uint8))
    return spots
