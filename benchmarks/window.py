"""The window's speed: a frame at 1080p, and the time from `hero` to its first picture.

python benchmarks/window.py

It uses the display if there is one, and SDL's dummy driver if not.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from hero_py import Game
from hero_py.content import load_project
from hero_py.screen import View, draw, render
from hero_tools.caves import space

FIRST_PICTURE = """
import os
from hero_py.screen import speaker
from hero_tools.cli import main

speaker.Speaker.open = lambda _: os._exit(0)  # the first thing after the first picture
main()
"""


def frame_times(size: tuple[int, int]) -> list[float]:
    """For each shipped room, the CPU milliseconds to step, clear and draw with glow."""
    surface = render([], size)
    view = View(surface.get_rect())
    game = Game(load_project().content())
    times = []
    for number, level in enumerate(game.content.levels, start=1):
        for room in range(len(level.rooms)):
            game.start(number, (room, *space.entry(level, room)))
            game.state.player.hanging = True
            samples = []
            for _ in range(7):
                began = time.process_time()
                game.step(0)
                surface.fill(0)
                draw(surface, game.strokes(), view)
                samples.append(time.process_time() - began)
            times.append(statistics.median(samples) * 1000)
    return times


def first_picture(runs: int = 5) -> float:
    """The least wall-clock seconds from starting `hero` to its first picture."""
    times = []
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"HOME": home, "XDG_DATA_HOME": home}
        if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & environment.keys():
            environment["SDL_VIDEODRIVER"] = "dummy"
        for _ in range(runs):
            began = time.perf_counter()
            subprocess.run([sys.executable, "-c", FIRST_PICTURE], env=environment, check=True)
            times.append(time.perf_counter() - began)
    return min(times)


def measure() -> dict[str, float]:
    """Every figure, by name."""
    times = frame_times((1920, 1080))
    return {
        "frame_1080p_median_ms": statistics.median(times),
        "frame_1080p_worst_ms": max(times),
        "frame_4k_median_ms": statistics.median(frame_times((3840, 2160))),
        "first_picture_s": first_picture(),
    }


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:24}{value:6.2f}")
