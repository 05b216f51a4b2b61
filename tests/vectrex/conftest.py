"""Small cartridges, written in assembly with `;` between instructions."""

import pytest

from transpile.asm import CARTRIDGE, assemble, link
from vectrex import Vectrex

HEADER = ' fcc "g GCE 2026"\n fcb $80,0,0,$F8,$50,0,0,$41,$80,0\n'
NAMES = "ORB ORA DDRB DDRA T1L T1H T1LL T1LH T2L T2H SR ACR PCR IFR IER"
EQUATES = "".join(f"{name} equ $D0{number:02X}\n" for number, name in enumerate(NAMES.split()))


def lines(program):
    """Besides instructions and `label:`, `REGISTER=n` takes 6 cycles, and `wait n` takes n."""
    for statement in filter(None, map(str.strip, program.replace("\n", ";").split(";"))):
        if ":" in statement:
            label, statement = map(str.strip, statement.split(":"))
            yield from (f" export {label}", label)
        if "=" in statement:
            register, value = statement.split("=")
            yield from (f" lda #{value}", f" sta <{register}&255")
        elif statement.startswith("wait "):
            pairs, odd = divmod(int(statement[5:]), 2)
            yield from [" nop"] * (pairs - odd) + [" brn *"] * odd
        else:
            yield f" {statement}".replace("<IFR", "<13").replace("<SR", "<10")


def build(program):
    text = EQUATES + " section start\n" + HEADER + "\n".join(lines(f"start:{program};end:bra end"))
    return link([assemble(text, "test.asm")], CARTRIDGE)


@pytest.fixture
def image():
    return build


@pytest.fixture
def boot():
    def boot(program, **options):
        image = build(program)
        return Vectrex(image.rom, symbols=image.symbols, **options)

    return boot


@pytest.fixture
def run(boot):
    """Runs a program to its end."""

    def run(program, **options):
        machine = boot(program, **options)
        machine.set_breakpoint("end")
        assert machine.run_cycles(200_000)
        return machine

    return run
