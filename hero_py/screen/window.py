"""The window: its size, its pace, its own keys, and the help and notices drawn over it."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import pygame

from hero_py.screen.controller import Controller
from hero_py.screen.keyboard import key_at, key_names
from hero_py.screen.lettering import AMBER, GREY, WHITE, Lettering, Row
from hero_py.screen.pacing import beats
from hero_py.screen.phosphor import Colour, is_canvas, render
from hero_py.screen.speaker import Speaker

SHARE_OF_DESKTOP = 0.85
LINES = 42
"""Text is sized so that this many lines fill the window's height."""
NOTICE_SECONDS = 1.5
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
OWN_KEYS: list[Row] = [
    ("Window", ""),
    ("F11, Alt+Enter", "fullscreen"),
    ("{m}", "mute"),
    ("{o}", "colour overlay"),
    ("F1", "this help"),
    ("Esc", "quit"),
]
ICON = [(-80, -90, -80, 90, 127), (80, -90, 80, 90, 127), (-80, 0, 80, 0, 127)]


@dataclass(frozen=True)
class Help:
    """Keys and what they do: a few always along the bottom, and all of them on F1.

    A key that types a character is written as `{a}` or `{comma}`, to get the layout's name for it.
    """

    brief: Sequence[Row] = ()
    full: Sequence[Row] = ()


NO_HELP = Help()


class Window:
    """A resizable window, open inside a `with`. `aspect` is its first width over its height."""

    def __init__(self, title: str, keys: Help = NO_HELP, aspect: float = 0.96) -> None:
        _start_video()
        width, height = pygame.display.get_desktop_sizes()[0]
        height = round(min(height, width / aspect) * SHARE_OF_DESKTOP)
        size = (round(height * aspect), height)
        self._window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = (240, 240)
        self._window.set_icon(render(ICON, (32, 32)))
        self._keys = keys
        self._key_names = key_names()
        self._aspect = aspect
        self._open = True
        self._fullscreen = False
        self._helping = False
        self._notice = ("", WHITE, 0.0)
        self.typing = False
        """While this is set, every key is the caller's."""
        self.coloured = False
        """Whether the picture is to be drawn behind the colour overlay."""
        self.controller = Controller()
        self.speaker = Speaker()
        self.surface = pygame.Surface(size, depth=32)
        self.lettering = Lettering(self._line())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.speaker.close()
        self._window.destroy()
        pygame.quit()

    @property
    def stage(self) -> pygame.Rect:
        """The part of the surface above the line of help."""
        return pygame.Rect(0, 0, self.surface.width, self.surface.height - self._footer())

    @property
    def helping(self) -> bool:
        """Whether the page of help hides the picture, so that a game should wait."""
        return self._helping

    def frames(self) -> Iterator[int]:
        """For each picture until the window closes, the number of 50 Hz steps that are due.

        Each turn of the loop calls `events`, steps, and then draws on the blank `surface`.
        """
        for count, due in enumerate(beats()):
            if not self._open:
                return
            yield due
            self._show()
            if not count:  # Devices can be slow to open, and the first picture need not wait.
                if not self.speaker.open() and not self._notice[0]:
                    self.notify("No sound device", AMBER)
                pygame.joystick.init()

    def events(self) -> list[pygame.Event]:
        """Feed the controller, blank the surface, and return the events that are not the window's.

        Keys are given by their position, and mouse positions in the surface's pixels.
        """
        events = [event for event in pygame.event.get() if not self._take(event)]
        shown = self._window.get_surface()
        self.surface = shown if is_canvas(shown) else pygame.Surface(shown.size, depth=32)
        self.surface.fill(0)
        if self.lettering.line != self._line():
            self.lettering = Lettering(self._line())
        density = self.surface.width / self._window.size[0]
        for event in events:
            self.controller.handle(event)
            if hasattr(event, "pos"):
                event.pos = (event.pos[0] * density, event.pos[1] * density)
        return events

    def notify(self, text: str, colour: Colour = WHITE) -> None:
        """Show a message for as long as it takes to read."""
        self._notice = (text, colour, time.monotonic() + NOTICE_SECONDS + len(text) / 25)

    def name_keys(self, text: str) -> str:
        """A text with the layout's name for each key in braces."""
        return re.sub(r"\{(\w+)\}", lambda key: self._key_names.get(key[1], key[0]), text)

    def close(self) -> None:
        """End `frames`."""
        self._open = False

    def _take(self, event: pygame.Event) -> bool:
        """Act on an event that is the window's own, and say whether it was."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            event.key = key_at(event)
        key = event.key if event.type == pygame.KEYDOWN and not self.typing else None
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.close()
        elif event.type == pygame.KEYMAPCHANGED:
            self._key_names = key_names()
        elif key == pygame.K_F1 or (key == pygame.K_ESCAPE and self._helping):
            self._helping = not self._helping
        elif key == pygame.K_F11 or (key == pygame.K_RETURN and event.mod & pygame.KMOD_ALT):
            self._set_fullscreen(not self._fullscreen)
        elif key == pygame.K_ESCAPE and self._fullscreen:
            self._set_fullscreen(False)
        elif key == pygame.K_ESCAPE:
            self.close()
        elif key == pygame.K_m:
            self.speaker.muted = not self.speaker.muted
            self.notify("Sound off" if self.speaker.muted else "Sound on")
        elif key == pygame.K_o:
            self.coloured = not self.coloured
        else:
            if event.type == pygame.JOYDEVICEADDED:
                self.notify("Gamepad connected")
            elif event.type == pygame.JOYDEVICEREMOVED:
                self.notify("Gamepad unplugged", AMBER)
            return False
        return True

    def _set_fullscreen(self, on: bool) -> None:
        self._fullscreen = on
        if on:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def _line(self) -> int:
        width, height = self.surface.size
        return max(round(min(height, width / self._aspect) / LINES), 12)

    def _footer(self) -> int:
        return self.lettering.line * 3 // 2

    def _named(self, rows: Sequence[Row]) -> list[Row]:
        return [(self.name_keys(key), self.name_keys(use)) for key, use in rows]

    def _show(self) -> None:
        surface, pen, stage = self.surface, self.lettering, self.stage
        brief = self._named([*self._keys.brief, ("F1", "more")])
        gap = pen.line // 3
        width = sum(pen.width(key) + pen.width(use) + gap + pen.line for key, use in brief)
        x, y = (stage.width - width + pen.line) // 2, stage.bottom + self._footer() // 2
        for key, use in brief:
            x = pen.write(surface, key, WHITE, midleft=(x, y)).right + gap
            x = pen.write(surface, use, GREY, midleft=(x, y)).right + pen.line

        text, colour, until = self._notice
        if time.monotonic() < until:
            place = (stage.centerx, stage.bottom - 4 * pen.line)
            pen.banner(surface, text, colour, stage.width, midbottom=place)
        if self._helping:
            pen.table(surface, self._named([*self._keys.full, *OWN_KEYS]), center=stage.center)
        if (shown := self._window.get_surface()) is not surface:
            shown.blit(surface)
        self._window.flip()


def _start_video() -> None:
    """Connect to the display. With none, SDL would quietly draw where no one can see."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    problem = "there is no display to open a window on"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise OSError(f"{problem} ({error})") from error
    driver = pygame.display.get_driver()
    if driver in UNSEEN_DRIVERS and "SDL_VIDEODRIVER" not in os.environ:
        pygame.display.quit()
        raise OSError(f"{problem} (is DISPLAY or WAYLAND_DISPLAY set?)")
    if driver == "x11":
        # The picture is made in memory. Handing it over through OpenGL only slows the start.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
