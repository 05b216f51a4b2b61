"""The speed of solid 3D, on a long walk through a Doom map.

    python benchmarks/solid.py [WAD] [--map E1M1] [--frames 5000]

The walker runs ahead, and turns and flies at random when he is stopped or sees little. Each
frame is timed in CPU time on one core: once for the walk and the renderer, and once more with
the smart cartridge and the emulated console as well. No window is drawn.
"""

import argparse
import json
import math
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from hero_py import Control
from hero_tools.clock import CLOCK
from hero_tools.solid.cartridge import SmartCartridge
from hero_tools.solid.renderer import COMPILED
from hero_tools.solid.viewer import Viewer
from hero_tools.solid.wad import read_map
from hero_tools.solid.walk import Walk

FREEDOOM = Path("/usr/share/games/doom/freedoom1.wad")
FRAMES = 5000
DULL = 20  # lines
LEG = 10  # frames between the walker's decisions


def wander(viewer: Viewer) -> Iterator[int]:
    choices, walk = random.Random(1), viewer.tour
    while True:
        before = walk.camera
        yield from [Control.UP | Control.DYNAMITE] * LEG
        if math.dist(before[:2], walk.camera[:2]) < 6 * LEG or viewer.visible < DULL:
            turn = choices.choice([Control.LEFT, Control.RIGHT])
            turn |= choices.choice([0, 0, Control.LASER])
            yield from [turn] * choices.randrange(5, 25)
            for _ in range(100):
                if viewer.visible < 2 * DULL:
                    yield turn


def timed(viewer: Viewer, frames: int) -> Iterator[float]:
    for _, controls in zip(range(frames), wander(viewer), strict=False):
        start = time.process_time()
        viewer.advance(controls)
        yield time.process_time() - start


def measure(wad: Path = FREEDOOM, name: str = "E1M1", frames: int = FRAMES) -> dict[str, float]:
    """The figures of one walk."""
    start = time.process_time()
    walk = Walk(read_map(wad, name))
    loading = time.process_time() - start
    viewer = Viewer(walk)
    rows = [
        (seconds, viewer.visible, id(walk.sector(*walk.camera[:2])))
        for seconds in timed(viewer, frames)
    ]
    seconds, lines, sectors = zip(*rows, strict=True)

    walk, cartridge = Walk(read_map(wad, name)), SmartCartridge(strict=True)
    viewer, console = Viewer(walk, cartridge), cartridge.emulator
    rows = [
        (spent, console.frame_cycles, console.busy_cycles, cartridge.offered < viewer.visible)
        for spent in timed(viewer, frames)
    ]
    rom_seconds, lengths, busy, cut = zip(*rows, strict=True)
    return {
        "compiled": COMPILED,
        "load_seconds": loading,
        "sectors_entered": len(set(sectors)),
        "median_lines": statistics.median(lines),
        "most_lines": max(lines),
        "frames_a_second": frames / sum(seconds),
        "slowest_frame_ms": 1000 * max(seconds),
        "rom_frames_a_second": frames / sum(rom_seconds),
        "console_hz": CLOCK * frames / sum(lengths),
        "console_longest_frame_cycles": max(lengths),
        "console_worst_busy_cycles": max(busy),
        "share_of_frames_cut": sum(cut) / frames,
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("wad", type=Path, nargs="?", default=FREEDOOM)
    parser.add_argument("--map", default="E1M1")
    parser.add_argument("--frames", type=int, default=FRAMES)
    options = parser.parse_args()
    print(json.dumps(measure(options.wad, options.map, options.frames), indent=2))


if __name__ == "__main__":
    main()
