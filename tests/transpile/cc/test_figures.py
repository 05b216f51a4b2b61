"""The cycles and bytes of compiled code may fall, but not rise."""

from pathlib import Path

import pytest

from hero_tools.bare import build

PROGRAMS = Path(__file__).parents[3] / "benchmarks" / "programs"

# The result (which CMOC's code also gives), cycles and bytes.
FIGURES = {
    "calls": (1008, 69_209, 243),
    "crc": (27783, 56_737, 154),
    "digits": (9410, 160_115, 329),
    "life": (30, 209_693, 276),
    "lines": (664, 190_290, 263),
    "list": (-6256, 21_801, 115),
    "machine": (9, 132_852, 309),
    "matrix": (-27136, 65_524, 259),
    "particles": (612, 179_137, 251),
    "sieve": (303, 203_799, 77),
    "sort": (3640, 59_198, 336),
    "strings": (247, 15_789, 212),
}


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("*.c")), ids=lambda path: path.stem)
def test_benchmark_program(path):
    result, cycles, code_bytes = FIGURES[path.stem]
    outcome = build([path]).run()
    assert outcome.result == result
    assert outcome.cycles <= cycles
    assert outcome.code_bytes <= code_bytes


@pytest.mark.parametrize(
    ("source", "instructions"),
    [
        ("g++;", "inc rts"),
        ("g = g + h >> 1;", "ldb clra addb adca lsra rorb stb rts"),
        ("g = (unsigned char)(g + h) >> 1;", "ldb addb lsrb stb rts"),
        ("if (--g) h = 0;", "dec beq clr rts"),
        ("g = w >> 8;", "ldb stb rts"),
        ("w = g * h;", "ldb lda mul std rts"),
        ("g = g / 10;", "ldb lda mul lsra lsra lsra sta rts"),
        ("for (int i = 0; i < 9; i++) a[i] = 1;", "ldx ldb stb cmpx bne rts"),
        ("if (g < h) { w = 0; if (h > g) g = 1; }", "ldb cmpb bhs ldd std ldb stb rts"),
        ("if (a[0] < g && a[1] < h) g++;", "ldd cmpa bhs cmpb bhs inc rts"),
        ("unsigned char n = h; *(char *)w = 0; g = n;", "ldx clr ldb stb rts"),
        ("g = g > h ? g - h : 0;", "ldb subb bhi clrb stb rts"),
        ("w = w * w;", "ldb lda mul aslb stb ldb lda mul adda std rts"),
        ("struct { int x, y; } p = {w, 2}, *q = &p; w = q->x + q->y;", "ldd addd std rts"),
    ],
)
def test_idiom(build_c, source, instructions):
    program = build_c(f"unsigned char g, h, a[9]; int w; void main(void) {{ {source} }}").program
    lines = program.assembly.splitlines()
    assert " ".join(lines[number - 1].split()[0] for number in program.origins) == instructions
