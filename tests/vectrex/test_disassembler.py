from random import Random

import pytest

from transpile.asm import FLAT, assemble, link
from vectrex import Bare, EmulationError, disassemble
from vectrex.disassembler import OPCODES


def code_of(opcode, operands):
    return opcode.to_bytes(2).lstrip(b"\0").rjust(1, b"\0") + operands


@pytest.mark.parametrize(
    "text",
    [
        "lda ,x+; ldd [,--u]; leas -3,s; stb -100,y; jsr [1000,x]; ldx d,u; lda [$C800]",
        "pshs cc,a,b,dp,x,y,u,pc; pulu s; tfr a,dp; exg d,pc; cmps #$1234; neg <$20; clr $D00A",
        "lbne $0100; bsr $0100; leax $0100,pcr; swi3; cwai #$EF; rolb; fcb $01",
    ],
)
def test_it_gives_back_what_was_assembled(text):
    lines = text.split("; ")
    image = link([assemble("".join(f" {line}\n" for line in lines), "test.asm")], FLAT)
    code = image.rom[-sum(size for _, size, *_ in image.lines) :]
    assert [each.text for each in disassemble(code, 0x100)] == lines


def test_it_knows_the_opcodes_that_the_cpu_knows():
    accepted = set()
    for opcode in {*range(0x100), *range(0x1000, 0x1200)} - {0x10, 0x11}:
        cpu = Bare(code_of(opcode, b"\0\0\0"))
        try:
            cpu.step()
            accepted.add(opcode)
        except EmulationError:
            pass
    assert accepted == set(OPCODES)
    assert len(accepted) == 268


def test_any_bytes_are_covered_exactly():
    code = Random(1).randbytes(5000)
    assert b"".join(each.code for each in disassemble(code)) == code
