"""The cartridge of Test Sprite: turntable.c, linked with one sprite's tables."""

from __future__ import annotations

import math
from collections.abc import Iterator
from pathlib import Path

from hero_py.kit.pen import Shape, Sprite
from hero_tools.cartridge import Cartridge, calibration_for, link_program, program_code
from hero_tools.cartridge.build import beam_commands
from hero_tools.editor.model.jobs import portable
from transpile.beam import assembly

PROGRAM = Path(__file__).with_suffix(".c")
TURN = 64
REACH = 126


def turntable(sprite: Sprite) -> Cartridge:
    """A cartridge in which the stick and the buttons move, size and turn a sprite."""
    calibration = calibration_for()
    points = [point for shape in sprite.frames for path in shape.paths for point in path]
    radius = max([2, *(math.ceil(math.hypot(*point)) for point in points)])
    tables: dict[str, bytes | list[int]] = {
        "_frame_count": [len(sprite.frames)],
        "_frame_rate": [sprite.rate],
        "_true_size": [min(radius, REACH)],
        "_sine": [round(127 * math.sin(step * math.tau / TURN)) for step in range(TURN)],
    }
    for index, shape in enumerate(sprite.frames):
        tables[f"shapes{index}"] = beam_commands(shape, calibration)
        tables[f"outlines{index}"] = [*_outline(shape, radius), 0]
    frames = range(len(sprite.frames))
    pointers = "".join(
        f"    export _{name}\n_{name} fdb {','.join(f'{name}{index}' for index in frames)}\n"
        for name in ("shapes", "outlines")
    )
    data = f"{assembly(tables)}    section rodata\n{pointers}    endsection\n"
    code = program_code([PROGRAM], keep=["state"])
    return portable(link_program(code, {"sprite.asm": data}, "SPRITE TEST", calibration))


def _outline(shape: Shape, radius: int) -> Iterator[int]:
    for path in shape.paths:
        yield len(path) - 1
        yield from (round(127 * value / radius) for point in path for value in point)
