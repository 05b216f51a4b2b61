"""A window that shows strokes as a vector tube would, with a controller and a loudspeaker.

window, pacing        the window, and fifty steps a second
phosphor, lettering   strokes as light, and the text around them
keyboard, controller  the keys by position; keys and gamepads as a Vectrex controller
speaker               the sound chip

They work together like this:

    with Window("Example") as window:
        for due in window.frames():
            window.events()
            for _ in range(due):
                game.step(window.controller.read())
                window.speaker.play(game.sound)
            draw(window.surface, game.strokes(), View(window.stage))
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from hero_py.screen.controller import Controller
from hero_py.screen.lettering import Lettering
from hero_py.screen.phosphor import View, draw, render, trace
from hero_py.screen.window import Help, Window

__all__ = ["Controller", "Help", "Lettering", "View", "Window", "draw", "render", "trace"]
