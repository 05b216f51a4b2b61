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

Row = tuple[str, str]
Point = tuple[float, float]


class Lettering:
    """Writes at one size. `line` is the height of a line, and the measure of every layout."""

    def __init__(self, line: int) -> None:
        pygame.font.init()
        self.line = line
        self._font = pygame.Font(None, line)
        self._render = lru_cache(maxsize=512)(self._font.render)

    def width(self, text: str) -> int:
        """How wide a text comes out."""
        return self._render(text, True, WHITE).width

    def write(
        self, surface: pygame.Surface, text: str, colour: Colour = WHITE, **anchor: Point
    ) -> pygame.Rect:
        """Write a line, placed as a rectangle is: `midleft=(x, y)`."""
        image = self._render(text, True, colour)
        rect = image.get_rect(**anchor)
        surface.blit(image, rect)
        return rect

    def banner(
        self, surface: pygame.Surface, text: str, colour: Colour, width: int, **anchor: Point
    ) -> pygame.Rect:
        """Write on a panel, wrapped to a width."""
        image = self._render(text, True, colour, None, max(width - self.line, self.line))
        rect = self.panel(surface, image.size, **anchor)
        surface.blit(image, rect)
        return rect

    def table(
        self, surface: pygame.Surface, rows: Sequence[Row], colour: Colour = WHITE, **anchor: Point
    ) -> pygame.Rect:
        """Write two columns on a panel. A row with nothing on its right is a heading."""
        left = max((self.width(name) for name, value in rows if value), default=0) + self.line
        width = max(left + self.width(value) if value else self.width(name) for name, value in rows)
        rect = self.panel(surface, (width, len(rows) * self.line), **anchor)
        for index, (name, value) in enumerate(rows):
            y = rect.top + (index + 0.5) * self.line
            self.write(surface, name, colour if value else AMBER, midleft=(rect.left, y))
            self.write(surface, value, GREY, midleft=(rect.left + left, y))
        return rect

    def panel(self, surface: pygame.Surface, size: tuple[int, int], **anchor: Point) -> pygame.Rect:
        """Draw a dark plate with a margin about a size, and return the place within the margin."""
        plate = pygame.Rect(0, 0, *size).inflate(self.line, self.line * 2 // 3).move_to(**anchor)
        pygame.draw.rect(surface, PANEL, plate, border_radius=self.line // 4)
        pygame.draw.rect(surface, DIM, plate, 1, border_radius=self.line // 4)
        return pygame.Rect(0, 0, *size).move_to(center=plate.center)
