"""What a build needs beside the C: the state in one place, and link-time constants."""

import pickle

import pytest

from transpile.asm import FLAT, assemble, link
from transpile.cc import compile_c
from transpile.py2c.data import write_data
from transpile.py2c.translator import translate
from vectrex import Bare

GAME = """
    @dataclass(frozen=True)
    class Shape:
        code: int
    class Pen(Protocol):
        def shape(self, shape: Shape) -> None: ...
    @dataclass(frozen=True)
    class Sprite:
        rate: u8
        frames: tuple[Shape, ...]
    SHIP, DIGITS, BAT = Shape(7), (Shape(10), Shape(11)), Sprite(1, (Shape(20), Shape(21)))
    UNUSED = Shape(99)
    @dataclass(frozen=True)
    class Tuning:
        gravity: u8 = 2
    @dataclass
    class World:
        %s
        y: int = -300
        def step(self, controls: u8) -> None:
            self.y += %s
        def draw(self, pen: Pen) -> None:
            pen.shape(SHIP)
            pen.shape(DIGITS[self.y & 1])
            pen.shape(DIGITS[0])
            pen.shape(BAT.frames[self.y & 1])
"""
PEN = "#ifndef P\n#define P\ntypedef struct Shape { unsigned char code; } Shape;\n"
PEN += "void pen_shape(const Shape *shape);\n#endif\n"
MAIN = """#include "hero.h"
#include "pen.h"
u8 drawn[4], count;
void pen_shape(const Shape *shape) { drawn[count++] = shape->code; }
int main(void) { game_boot(); game_step(1); game_draw(); return 0; }
"""


@pytest.mark.parametrize("tuned", [True, False])
def test_a_root_with_its_own_step_and_draw(load, tmp_path, tuned):
    game = load(GAME % (("tuning: Tuning", "self.tuning.gravity + 1") if tuned else ("", "3")))
    entries = {"game_boot": None, "game_step": game.World.step, "game_draw": game.World.draw}
    foreign = {game.Shape: "pen.h", game.Pen: "pen.h"}
    translation = translate(game.World, entries, "tuning", foreign, state="state")
    assert {"SHIP", "DIGITS"} < translation.constants.keys()
    assert "UNUSED" not in translation.constants
    for name, text in (translation.files | {"pen.h": PEN, "main.c": MAIN}).items():
        (tmp_path / name).write_text(text)
    program = compile_c(sorted(tmp_path.glob("*.c")), keep=("main", "state", "drawn"))
    data = write_data(
        game.Tuning() if tuned else None,
        "tuning",
        {game.Shape: lambda shape: bytes([shape.code])},
        pickle.loads(pickle.dumps(translation.constants)),
    )
    image = link([assemble(data.assembly, "data"), assemble(program.assembly, "C")], FLAT)
    cpu = Bare(image.flat(), symbols=image.symbols)
    cpu.registers.dp, cpu.registers.s = FLAT.direct_page, FLAT.ram.stop
    cpu.call("_main", 10_000)
    assert [tuple(slot) for slot in program.layouts["state"]] == [("y", 0, 2, True)]
    assert int.from_bytes(cpu.read("_state", 2), signed=True) == -297
    assert list(cpu.read("_drawn", 4)) == [7, 11, 10, 21]
