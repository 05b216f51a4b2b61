"""How long the user waits: for a build, for the help, for lockstep and for the Python game.

    python benchmarks/host.py

Commands run in new processes, on a copy of the shipped project and with a cache of their own.
Their times are by the wall clock, the best of several.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from hero_py import Game
from hero_py.content import load_project
from hero_tools.cartridge import RomGame
from hero_tools.playback import prepare
from hero_tools.projects import create_project
from hero_tools.selection import load_scripts

HERO = [sys.executable, "-m", "hero_tools"]
REAL_TIME = 50
FUZZ_FRAMES = 100_000
_edits = count()


@contextmanager
def as_a_user() -> Iterator[Path]:
    """A project to work in. New processes keep their bytecode, as they do once installed."""
    with TemporaryDirectory() as name, patch.dict(os.environ):
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"XDG_CACHE_HOME": f"{name}/cache", "PYTHONPYCACHEPREFIX": f"{name}/bytecode"}
        create_project(project := Path(name, "project"))
        hero(project, "build")
        yield project


def hero(project: Path, *words: str, **environment: str) -> str:
    """Run a command, which must succeed, and give its output."""
    return subprocess.check_output(
        [*HERO, *words], cwd=project, env=os.environ | environment, text=True
    )


def report(project: Path, *words: str) -> Any:
    return json.loads(hero(project, *words, "--json"))


def best(work: Callable[[], object], before: Callable[[], object] = int, runs: int = 7) -> float:
    """The least seconds that some work takes. What comes `before` it is not timed."""
    times = []
    for _ in range(runs):
        before()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def _change(path: Path, pattern: str, new: str) -> None:
    text, changes = re.subn(pattern, new, path.read_text("utf-8"), count=1)
    assert changes, f"{path} has no {pattern}"
    path.write_text(text, "utf-8")


def builds(project: Path) -> dict[str, float]:
    """Seconds. Each edit is one that was never built before."""
    largest = max(load_project(project).listed, key=lambda path: path.stat().st_size)

    def edit_level() -> None:
        _change(largest, r"(walls:[^}]*?top: )-?\d+", rf"\g<1>{100 - next(_edits) % 40}")

    def edit_tuning() -> None:
        _change(project / "tuning.yaml", r"gravity: [\d./]+", f"gravity: {32 + next(_edits)}/64")

    def cold() -> None:
        with TemporaryDirectory() as empty:
            hero(project, "build", XDG_CACHE_HOME=empty)

    def reload() -> None:
        rom.load(load_project(project).content())

    rom = RomGame(load_project(project).content())
    originals = {path: path.read_bytes() for path in (largest, project / "tuning.yaml")}
    figures = {
        "help_s": best(lambda: hero(project, "--help")),
        "cold_build_s": best(cold, runs=3),
        "cached_build_s": best(lambda: hero(project, "build")),
        "level_build_s": best(lambda: hero(project, "build"), edit_level),
        "level_reload_s": best(reload, edit_level),
    }
    figures["tuning_build_s"] = best(lambda: hero(project, "build"), edit_tuning)
    figures["tuning_reload_s"] = best(reload, edit_tuning)
    for path, data in originals.items():
        path.write_bytes(data)
    return figures


def lockstep(project: Path) -> dict[str, float]:
    """Frames a second, as `hero diff` reports them. Only the fuzzer uses more than one core."""

    def rate(*words: str) -> float:
        found = report(project, "diff", *words)
        return float(found["frames"] / found["seconds"])

    return {
        "state_fps": max(rate("--state-only") for _ in range(2)),
        "picture_fps": max(rate() for _ in range(2)),
        "fuzz_fps": rate("--fuzz", str(FUZZ_FRAMES)),
    }


def python_game() -> dict[str, float]:
    """How many times real time it plays every solution at."""
    project = load_project()
    playbacks = prepare(project, load_scripts(None, project))
    played = sum(playback.script.frames for playback in playbacks) / REAL_TIME

    def play(scene: bool) -> None:
        for playback in playbacks:
            game = Game(playback.content)
            for controls in playback.controls(game):
                game.step(controls)
                if scene:
                    game.strokes()

    return {
        "rules_speed": played / best(lambda: play(False), runs=3),
        "scene_speed": played / best(lambda: play(True), runs=2),
    }


def measure(project: Path) -> dict[str, float]:
    """Every figure, by name."""
    return builds(project) | lockstep(project) | python_game()


if __name__ == "__main__":
    with as_a_user() as folder:
        print(json.dumps(measure(folder), indent=2))
