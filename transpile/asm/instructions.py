"""Every documented 6809 instruction, and the encoding of its operand.

The opcodes follow a pattern of families and addressing modes, so the table is generated from that.
An operand whose value is not known yet is encoded as a hole, for the linker to fill.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from transpile.asm.expressions import Expression, LineError
from transpile.asm.module import WIDTH, Hole, fill


class Encoded(NamedTuple):
    """Machine code. If its value is not known yet, the last bytes are a hole."""

    code: bytes
    hole: Hole | None = None
    value: Expression = 0


class _Modes(NamedTuple):
    """The opcode of each addressing mode, or None where there is no such mode."""

    immediate: int | None
    direct: int | None
    indexed: int | None
    extended: int | None
    width: Hole = "byte"


def _table(text: str) -> dict[str, int]:
    return {name: int(code, 16) for name, code in (pair.split("=") for pair in text.split())}


_UNARY = _table("neg=0 com=3 lsr=4 ror=6 asr=7 asl=8 lsl=8 rol=9 dec=A inc=C tst=D clr=F")
_BINARY = _table("sub=0 cmp=1 sbc=2 and=4 bit=5 ld=6 st=7 eor=8 adc=9 or=A add=B")
_WIDE = _table(
    "subd=83 cmpx=8C jsr=8D ldx=8E stx=8F addd=C3 ldd=CC std=CD ldu=CE stu=CF cmpd=1083"
    " cmpy=108C ldy=108E sty=108F lds=10CE sts=10CF cmpu=1183 cmps=118C"
)
_ACCUMULATOR = {
    name + register: base + code
    for name, code in _BINARY.items()
    for register, base in (("a", 0x80), ("b", 0xC0))
}
INHERENT = _table(
    "nop=12 sync=13 daa=19 sex=1D rts=39 abx=3A rti=3B mul=3D swi=3F swi2=103F swi3=113F"
) | {
    name + register: base + code
    for name, code in _UNARY.items()
    for register, base in (("a", 0x40), ("b", 0x50))
}
BRANCHES = _table(
    "bra=20 brn=21 bhi=22 bls=23 bcc=24 bhs=24 bcs=25 blo=25 bne=26 beq=27 bvc=28 bvs=29"
    " bpl=2A bmi=2B bge=2C blt=2D bgt=2E ble=2F bsr=8D"
)
_LONG = {f"l{name}": 0x1000 + code for name, code in BRANCHES.items()} | _table("lbra=16 lbsr=17")
_MEMORY = {
    name: _Modes(
        None if name.startswith(("st", "jsr")) else code,
        code + 0x10,
        code + 0x20,
        code + 0x30,
        "word" if name in _WIDE else "byte",
    )
    for name, code in (_ACCUMULATOR | _WIDE).items()
}
_MEMORY |= {n: _Modes(None, c, c + 0x60, c + 0x70) for n, c in (_UNARY | {"jmp": 0xE}).items()}
_MEMORY |= {n: _Modes(c, None, None, None) for n, c in _table("orcc=1A andcc=1C cwai=3C").items()}
_MEMORY |= {f"lea{name}": _Modes(None, None, 0x30 + n, None) for n, name in enumerate("xysu")}
_STACK = _table("pshs=34 puls=35 pshu=36 pulu=37")
_STACKED = _table("cc=1 a=2 b=4 d=6 dp=8 x=10 y=20 u=40 s=40 pc=80")
_PAIR = _table("exg=1E tfr=1F")
_PAIRED = _table("d=0 x=1 y=2 u=3 s=4 pc=5 a=8 b=9 cc=A dp=B")
_BASES = _table("x=0 y=20 u=40 s=60")
_STEPS = _table("r+=80 r++=81 -r=82 --r=83 r=84")
_OFFSET_REGISTERS = _table("b=85 a=86 d=8B")
_INDEXED = re.compile(r"(.*),(-{0,2})([a-z]+)(\+{0,2})", re.IGNORECASE)
_INDIRECT = 0x10

Parser = Callable[[str], Expression]


def encode(mnemonic: str, operand: str, parse: Parser) -> Encoded:
    """The machine code of one instruction."""
    if mnemonic in INHERENT:
        return Encoded(_opcode(INHERENT[mnemonic]))
    if mnemonic in _MEMORY:
        return _memory(mnemonic, operand, parse)
    if mnemonic in BRANCHES:
        return Encoded(bytes([BRANCHES[mnemonic], 0]), "near", parse(operand))
    if mnemonic in _LONG:
        return Encoded(_opcode(_LONG[mnemonic]) + bytes(2), "far", parse(operand))
    if mnemonic in _STACK:
        names = operand.lower().split(",")
        if mnemonic[-1] in names:
            raise LineError(f"{mnemonic} cannot stack its own pointer")
        mask = 0
        for name in names:
            mask |= _register(name, _STACKED)
        return Encoded(bytes([_STACK[mnemonic], mask]))
    if mnemonic in _PAIR:
        pair = [_register(name, _PAIRED) for name in operand.lower().split(",")]
        if len(pair) != 2 or (pair[0] ^ pair[1]) & 8:
            raise LineError(f"{mnemonic} takes two registers of one size")
        return Encoded(bytes([_PAIR[mnemonic], pair[0] << 4 | pair[1]]))
    raise LineError(f"unknown instruction '{mnemonic}'")


def _opcode(code: int) -> bytes:
    return code.to_bytes(2 if code > 0xFF else 1)


def _register(name: str, table: dict[str, int]) -> int:
    if name not in table:
        raise LineError(f"expected one of {', '.join(table)}, not '{name}'")
    return table[name]


def _with(head: bytes, hole: Hole, value: Expression) -> Encoded:
    if isinstance(value, int):
        return Encoded(head + fill(hole, value))
    return Encoded(head + bytes(WIDTH[hole]), hole, value)


def _memory(mnemonic: str, operand: str, parse: Parser) -> Encoded:
    modes = _MEMORY[mnemonic]

    def opcode(code: int | None, mode: str) -> bytes:
        if code is None:
            raise LineError(f"{mnemonic} has no {mode} mode")
        return _opcode(code)

    if operand.startswith("#"):
        return _with(opcode(modes.immediate, "immediate"), modes.width, parse(operand[1:]))
    if operand.startswith("[") and operand.endswith("]"):
        head = opcode(modes.indexed, "indexed")
        if found := _INDEXED.fullmatch(operand[1:-1]):
            return _indexed(head, found, _INDIRECT, parse)
        return _with(head + b"\x9f", "word", parse(operand[1:-1]))
    if found := _INDEXED.fullmatch(operand):
        return _indexed(opcode(modes.indexed, "indexed"), found, 0, parse)
    if operand.startswith("<"):
        return _with(opcode(modes.direct, "direct"), "direct", parse(operand[1:]))
    address = parse(operand.removeprefix(">"))
    return _with(opcode(modes.extended, "extended"), "word", address)


def _indexed(head: bytes, found: re.Match[str], indirect: int, parse: Parser) -> Encoded:
    offset, before, base, after = found.groups()
    base, force, step = base.lower(), offset[:1], f"{before}r{after}"

    def post(byte: int) -> bytes:
        return head + bytes([byte | indirect])

    if step not in _STEPS or (step != "r" and offset) or (indirect and len(step) == 2):
        raise LineError(f"'{found.string}' is not an indexed mode of the 6809")
    if base == "pcr":
        if force == "<":
            return Encoded(post(0x8C) + bytes(1), "near", parse(offset[1:]))
        return Encoded(post(0x8D) + bytes(2), "far", parse(offset.removeprefix(">")))
    register = 0x04 if base == "pc" else _register(base, _BASES)
    if base != "pc":
        if not offset:
            return Encoded(post(_STEPS[step] | register))
        if offset.lower() in _OFFSET_REGISTERS:
            return Encoded(post(_OFFSET_REGISTERS[offset.lower()] | register))
    value = parse(offset.lstrip("<>"))
    if force not in "<>" and isinstance(value, int):
        if 0x8000 <= value <= 0xFFFF:
            value -= 0x10000
        if base != "pc" and value == 0 and offset != "0":  # as in lwasm, a plain 0 is kept
            return Encoded(post(0x84 | register))
        if base != "pc" and -16 <= value < 16 and not indirect:
            return Encoded(post(value & 0x1F | register))
        force = "<" if -128 <= value < 128 else ">"
    if force == "<":
        return _with(post(0x88 | register), "offset", value)
    return _with(post(0x89 | register), "word", value)
