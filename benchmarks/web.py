"""The shared page: the time to write it, to start it, to show a frame, and to read its runs.

python benchmarks/web.py

It needs Chromium on the PATH. With no GPU, the browser paints on the processor.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from hero_py import Game
from hero_py.content import load_project, load_script
from hero_tools.caves import space
from hero_tools.hooks import hooks_for

HERO = [sys.executable, "-m", "hero_tools"]
SCREENS = {
    "desktop_1x": (1920, 1080, 1),
    "desktop_2x": (1440, 900, 2),
    "phone_1x": (390, 750, 1),
    "phone_2x": (390, 750, 2),
}
# Reading a pixel back makes the browser paint at once what it has been told to draw.
FRAMES = """([state, count]) => {
  machine.restore(state);
  while (count--) {
    step();
    tube.draw(machine.strokes());
    for (const pen of [tube.core, tube.glow]) pen.getImageData(0, 0, 1, 1);
  }
}"""
SAMPLES = 8


def seconds(*arguments: object, cache: Path | None = None) -> float:
    """The wall-clock time of a command."""
    environment = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    began = time.perf_counter()
    subprocess.run([*HERO, *map(str, arguments)], env=environment, check=True, capture_output=True)
    return time.perf_counter() - began


def rooms() -> list[list[int]]:
    """A state in each shipped room."""
    game, states = Game(load_project().content()), []
    for number, level in enumerate(game.content.levels, start=1):
        for room in range(len(level.rooms)):
            game.start(number, (room, *space.entry(level, room)))
            game.state.player.hanging = True
            states.append([*map(int, game.snapshot())])
    return states


def frame_times(tab: Page, states: list[list[int]]) -> list[float]:
    """For each state, the CPU milliseconds of the page's thread to step, draw and paint."""
    tools = tab.context.new_cdp_session(tab)
    tools.send("Performance.enable")

    def used() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    tab.evaluate("paused = true")
    tab.evaluate(FRAMES, [states[0], 50])  # The browser compiles the script as it warms up.
    times = []
    for state in states:
        before = used()
        tab.evaluate(FRAMES, [state, SAMPLES])
        times.append((used() - before) * 1000 / SAMPLES)
    return times


def round_trip(tab: Page, path: Path) -> dict[str, float]:
    """Save the whole game's solution from the page, and report on it."""
    script = load_script(hooks_for(load_project()).whole_game())
    run = {"inputs": [[*each] for each in script.inputs], "frames": script.frames}
    tab.evaluate("run => { pause(); Object.assign(runs.run, run); keep(); }", run)
    began = time.perf_counter()
    with tab.expect_download() as download:
        tab.dispatch_event("#save", "click")
    saving, minutes = time.perf_counter() - began, script.frames / 3000
    download.value.save_as(path)
    return {
        "minutes_played": minutes,
        "save_s": saving,
        "kb_a_minute": path.stat().st_size / 1000 / minutes,
        "report_s": seconds("difficulty", "--recordings", path.parent),
    }


def measure() -> dict[str, float]:
    """Every figure, by name."""
    states = rooms()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        path, cache = Path(scratch, "game.html"), Path(scratch, "cache")
        times = [seconds("share", "-o", path, cache=cache) for _ in range(4)]
        found = {"share_cold_s": times[0], "share_warm_s": min(times[1:])}
        found["page_kb"] = path.stat().st_size / 1000
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (width, height, scale) in SCREENS.items():
            size = {"width": width, "height": height}
            tab = browser.new_page(viewport=size, device_scale_factor=scale)
            tab.goto(path.as_uri())
            tab.wait_for_function("runs.run?.frames")
            began = tab.evaluate("runs.run.began - performance.timeOrigin") / 1000
            found["start_s"] = max(found.get("start_s", 0), began)
            frames = frame_times(tab, states)
            found[f"{name}_median_ms"] = statistics.median(frames)
            found[f"{name}_worst_ms"] = max(frames)
        return found | round_trip(tab, Path(scratch, "runs", "whole.yaml"))


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:24}{value:7.2f}")
