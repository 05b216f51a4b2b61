"""The keyboard and any gamepads, as one Vectrex controller."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from operator import or_

import pygame

from hero_py.kit import Control
from hero_py.screen.keyboard import BUTTONS, KEYS

HAT_PAD_BUTTONS = {**dict(enumerate(BUTTONS)), 7: Control.BUTTON_3}
"""For a device with a hat, such as an Xbox pad, whose eighth button is Start."""
HATLESS_PAD_BUTTONS = {
    **dict(enumerate(BUTTONS)),
    pygame.CONTROLLER_BUTTON_START: Control.BUTTON_3,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Control.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Control.RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Control.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Control.DOWN,
}
"""SDL's own drivers, as for PlayStation and Switch pads, give the direction pad as buttons."""

AXES = ((Control.LEFT, Control.RIGHT), (Control.DOWN, Control.UP))
LEAN = 0.5
"""How far a stick must lean to count as a direction."""
DEAD_ZONE = 0.12
KEYBOARD = -1


class Controller:
    """Give it every event, and read it once for each step of the game."""

    def __init__(self, keys: Mapping[int, Control] = KEYS) -> None:
        self._keys = keys
        self.pads: dict[int, pygame.joystick.JoystickType] = {}
        self._held: dict[tuple[int, str, int], int] = {}
        """The bits that each key, button, hat or axis of each device holds down."""
        self._leans: dict[tuple[int, int], float] = {}
        self._fresh = 0
        self._last = 0

    def read(self) -> int:
        """The `Control` bits for one frame. Every press counts, however short."""
        # What was let go and pressed again within a frame is up for this one and down for the next.
        again = self._fresh & self._last
        self._last = (self._down() | self._fresh) & ~again
        self._fresh = again
        return self._last

    def stick(self) -> tuple[int, int]:
        """The analog stick at the last reading, from -128 to 127, with right and up positive."""
        x, y = (self._lean(axis) for axis in range(2))
        return min(round(x * 128), 127), min(round(y * 128), 127)

    def forget_taps(self) -> None:
        """Drop the presses that no reading has seen, as when they were made in a pause."""
        self._fresh = self._last = 0

    def handle(self, event: pygame.Event) -> None:
        """Take note of an event, if it concerns the controls."""
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                down = event.type == pygame.KEYDOWN
                self._hold((KEYBOARD, "key", event.key), self._keys.get(event.key, 0) * down)
            case pygame.JOYDEVICEADDED:
                self._plug(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._unplug(event.instance_id)
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                down = event.type == pygame.JOYBUTTONDOWN
                pad = self.pads.get(event.instance_id)
                buttons = HAT_PAD_BUTTONS if pad and pad.get_numhats() else HATLESS_PAD_BUTTONS
                bit = buttons.get(event.button, 0)
                self._hold((event.instance_id, "button", event.button), bit * down)
            case pygame.JOYAXISMOTION:
                self._tilt(event.instance_id, event.axis, event.value)
            case pygame.JOYHATMOTION:
                bits = _direction(0, event.value[0]) | _direction(1, event.value[1])
                self._hold((event.instance_id, "hat", event.hat), bits)

    def _plug(self, index: int) -> None:
        try:
            joystick = pygame.joystick.Joystick(index)
        except pygame.error:  # It has gone again, or another program holds it.
            return
        self.pads[joystick.get_instance_id()] = joystick

    def _unplug(self, device: int) -> None:
        self.pads.pop(device, None)
        self._held = {part: bits for part, bits in self._held.items() if part[0] != device}
        self._leans = {part: lean for part, lean in self._leans.items() if part[0] != device}

    def _tilt(self, device: int, axis: int, value: float) -> None:
        if axis < len(AXES):
            lean = -value if axis else value
            self._leans[device, axis] = max(lean, -1)
            self._hold((device, "axis", axis), _direction(axis, lean))

    def _lean(self, axis: int) -> float:
        leans = [lean for (_, which), lean in self._leans.items() if which == axis]
        lean = max(leans, key=abs, default=0)
        if abs(lean) > DEAD_ZONE:
            return lean
        low, high = AXES[axis]
        return bool(self._last & high) - bool(self._last & low)

    def _hold(self, part: tuple[int, str, int], bits: int) -> None:
        self._fresh |= bits & ~self._down()
        self._held[part] = bits

    def _down(self) -> int:
        return reduce(or_, self._held.values(), 0)


def _direction(axis: int, lean: float) -> int:
    return AXES[axis][lean > 0] if abs(lean) > LEAN else 0
