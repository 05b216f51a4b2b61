"""The keys, bound by where they lie and named as the user's layout names them.

In code, a key that types a character is called by what it types on a US keyboard. So `K_a` is the
first key of the home row, whether it is marked A, Q or Ф. Keys such as Esc and the arrows are
taken for what they mean, wherever the user has put them.
"""

from __future__ import annotations

import string
import sys

import pygame

from hero_py.kit import Control

BUTTONS = Control.BUTTON_1, Control.BUTTON_2, Control.BUTTON_3, Control.BUTTON_4
KEYS = {
    pygame.K_LEFT: Control.LEFT,
    pygame.K_RIGHT: Control.RIGHT,
    pygame.K_UP: Control.UP,
    pygame.K_DOWN: Control.DOWN,
    pygame.K_SPACE: Control.BUTTON_1,
    # A screen that says PRESS 1 is taken at its word.
    **{ord(key): bit for row in ("asdf", "1234") for key, bit in zip(row, BUTTONS, strict=True)},
}
"""The keyboard as a Vectrex controller, in every window."""
NAMED = {
    "Left": pygame.K_LEFT,
    "Right": pygame.K_RIGHT,
    "Up": pygame.K_UP,
    "Down": pygame.K_DOWN,
    "Space": pygame.K_SPACE,
}
"""Those of its keys that are the same on every layout, by name."""

_USB = {
    **dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}
"""The US character at each of SDL's scancodes."""
_PC = {**dict(enumerate("1234", 2)), **dict(enumerate("asdf", 30))}
_NATIVE = {
    "win32": _PC,
    "darwin": {**dict(enumerate("asdf")), **dict(enumerate("1234", 18))},
}.get(sys.platform, {code + 8: key for code, key in _PC.items()})
"""The buttons' keys by the system's own codes. X11 and Wayland count from 8."""
_WORDS = {",": "Comma", ".": "Period", "-": "Minus", "=": "Equals", ";": "Semicolon", ":": "Colon"}
_CHARACTERS = range(0x21, 0x1200)
"""Where to look for what a key types: from Latin to Georgian."""


def key_at(event: pygame.Event) -> int:
    """The key of a KEYDOWN or KEYUP, by its position."""
    character = _USB.get(getattr(event, "scancode", 0))
    return ord(character) if character else int(event.key)


def button_key_at(native_code: int) -> int | None:
    """Which of the buttons' keys has this code of the system's, as Qt reports it."""
    return ord(_NATIVE[native_code]) if native_code in _NATIVE else None


def key_names() -> dict[str, str]:
    """What the present layout calls each key, for a text such as "{p} goes on" or "{comma}".

    It needs the display to have been started.
    """
    # Indexed by a character, a ScancodeWrapper gives its item for the key which types that.
    scancodes = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    typed: dict[int, str] = {scancodes[code]: chr(code) for code in reversed(_CHARACTERS)}
    return {_name(us).lower(): _name(typed.get(scancode, us)) for scancode, us in _USB.items()}


def _name(character: str) -> str:
    capital = character.upper()
    return _WORDS.get(character, capital if len(capital) == 1 else character)
