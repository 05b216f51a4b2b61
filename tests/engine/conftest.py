"""Cartridges that make a given list of pen calls on each frame."""

import os

import pytest

import hero_engine
from transpile.asm import CARTRIDGE, assemble, link
from transpile.beam import Calibration, encode, tables
from vectrex import CONSOLES, Vectrex


def calibration_of(name):
    c = CONSOLES[name]
    return Calibration.from_delays(c.timer_tail, c.ramp_on, c.ramp_off, c.offset, c.reference_sign)


class Drawing:
    """A pen that writes the assembly of its calls, and keeps the strokes that they ask for."""

    def __init__(self, build_for="typical"):
        self.calibration = calibration_of(build_for)
        self.code, self.data, self.asked, self.calls = [], [], [], []
        self.x = self.y = self.level = 0
        self.intensity(0x5F)

    def _call(self, routine, **arguments):
        for name, value in arguments.items():
            register = "x" if name == "outline" else "b"
            self.code += [f" ld{register} #{value}", f" st{register} _pen_{name}"]
        self.code.append(f" jsr _pen_do_{routine}")

    def _outline(self, paths, advance, uniform, sign=1):
        commands = encode(paths, advance, self.calibration, uniform)
        self.data.append(f"shape{len(self.data)} fcb {','.join(map(str, commands))}")
        for path in paths:
            points = [(self.x + sign * x, self.y + y) for x, y in path]
            self.asked += [(*points[n], *points[n + 1], self.level) for n in range(len(path) - 1)]
        self.x += advance
        return f"shape{len(self.data) - 1}", commands

    def intensity(self, level):
        self.level = level
        self._call("intensity", level=level)
        self.calls.append(("intensity", level))

    def shape(self, paths, x=0, y=0, mirrored=False, advance=0, uniform=True):
        self.x, self.y = x, y
        name, commands = self._outline(paths, advance, uniform, -1 if mirrored else 1)
        self._call("mirrored" if mirrored else "shape", outline=name, x=x, y=y)
        self.calls.append(("shape", commands, x, y, mirrored))

    def follow(self, paths, advance, uniform=True):
        name, commands = self._outline(paths, advance, uniform)
        self._call("follow", outline=name)
        self.calls.append(("follow", commands))

    def move(self, x, y):
        self.x, self.y = x, y
        self._call("move", to_x=x, to_y=y)
        self.calls.append(("move", x, y))

    def line(self, x, y):
        self.asked.append((self.x, self.y, x, y, self.level))
        self.x, self.y = x, y
        self._call("line", to_x=x, to_y=y)
        self.calls.append(("line", x, y))

    def link(self):
        program = [
            " export _main",
            "_main ldx #sound",
            " stx _sound_registers",
            "frame jsr _frame_start",
            " jsr _sound_send",
            "first",
            *self.code,
            "last jsr _frame_wait",
            " jmp frame",
            " section rodata",
            *self.data,
            " section rwdata",
            "sound fcb 1,2,3,4,5,6,7,$3F,9,10,11",
        ]
        sources = {name: (hero_engine.FOLDER / name).read_text() for name in hero_engine.DRIVERS}
        sources["program"] = "\n".join(program)
        sources["header"] = hero_engine.header("Test")
        sources["tables"] = tables(self.calibration)
        return link([assemble(text, name) for name, text in sources.items()], CARTRIDGE)

    def run(self, console="typical", **options):
        """A strict console, after its second whole frame."""
        image = self.link()
        machine = Vectrex(
            image.rom,
            console=console,
            symbols=image.symbols,
            strict=True,
            stack_floor=image.stack_floor,
            **options,
        )
        machine.run_frame(3)
        return machine


@pytest.fixture
def drawing():
    return Drawing


@pytest.fixture
def rounds():
    return 25 * int(os.environ.get("HERO_FUZZ", "1"))
