"""Text for what surrounds the game: help, notices and readings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import pygame

from hero_py.screen.phosphor import Colour

WHITE: Colour = (215, 228, 240)
GREY: Colour = (115, 132, 150)
DIM: Colour = (38, 48, 62)
PANEL: Colour = (11, 15, 22)
AMBER: Colour = (255, 190, 70)
GREEN: Colour = (90, 225, 140)
RED: Colour = (255, 95, 85)

FINENESS = 3
"""Text is drawn this much larger and scaled down: at its own size the font spaces unevenly."""

Row = tuple[str, str]
Point = tuple[float, float]


class Lettering:
    """Writes at one size. `line` is the height of a line, and the measure of every layout."""

    def __init__(self, line: int) -> None:
        pygame.font.init()
        self.line = line
        self._font = pygame.Font(None, line * FINENESS)
        self._render = lru_cache(maxsize=512)(self._image)

    def width(self, text: str) -> int:
        """How wide a text comes out."""
        return self._render(text, WHITE).width

    def write(
        self, surface: pygame.Surface, text: str, colour: Colour = WHITE, **anchor: Point
    ) -> pygame.Rect:
        """Write a line, placed as a rectangle is: `midleft=(x, y)`."""
        image = self._render(text, colour)
        rect = image.get_rect(**anchor)
        surface.blit(image, rect)
        return rect

    def banner(
        self, surface: pygame.Surface, text: str, colour: Colour, width: int, **anchor: Point
    ) -> pygame.Rect:
        """Write on a panel, wrapped to a width."""
        image = self._render(text, colour, max(width - self.line, self.line))
        rect = self.panel(surface, (image.get_bounding_rect().right, image.height), **anchor)
        surface.blit(image, rect)
        return rect

    def table(
        self,
        surface: pygame.Surface,
        rows: Sequence[Row],
        colours: tuple[Colour, Colour] = (WHITE, GREY),
        room: int = 0,
        **anchor: Point,
    ) -> pygame.Rect:
        """Write two columns on a panel. A row with nothing on its right is a heading.

        `room` is the least width of the right column, which keeps a table of readings still.
        """
        left = max((self.width(name) for name, value in rows if value), default=0) + self.line
        width = max(left + self.width(value) if value else self.width(name) for name, value in rows)
        rect = self.panel(surface, (max(width, left + room), len(rows) * self.line), **anchor)
        for index, (name, value) in enumerate(rows):
            y = rect.top + (index + 0.5) * self.line
            self.write(surface, name, colours[0] if value else AMBER, midleft=(rect.left, y))
            self.write(surface, value, colours[1], midleft=(rect.left + left, y))
        return rect

    def panel(self, surface: pygame.Surface, size: tuple[int, int], **anchor: Point) -> pygame.Rect:
        """Draw a dark plate with a margin about a size, and return the place within the margin."""
        plate = pygame.Rect(0, 0, *size).inflate(self.line, self.line * 2 // 3).move_to(**anchor)
        surface.blit(_plate(plate.size, self.line // 4), plate)
        return pygame.Rect(0, 0, *size).move_to(center=plate.center)

    def _image(self, text: str, colour: Colour, width: int = 0) -> pygame.Surface:
        large = self._font.render(text or " ", True, colour, None, width * FINENESS)
        return pygame.transform.smoothscale_by(large, 1 / FINENESS)


@lru_cache(maxsize=16)
def _plate(size: tuple[int, int], radius: int) -> pygame.Surface:
    plate = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(plate, (*PANEL, 228), plate.get_rect(), border_radius=radius)
    pygame.draw.rect(plate, DIM, plate.get_rect(), 1, border_radius=radius)
    return plate
