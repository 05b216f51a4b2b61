"""6809 machine code as lwasm's text."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

MODES = ("immediate", "direct", "indexed", "extended")
ONE_OPERAND = "neg - - com lsr - ror asr asl rol dec - inc tst jmp clr"
TWO_OPERANDS = {
    0x80: "suba cmpa sbca subd anda bita lda sta eora adca ora adda cmpx jsr ldx stx",
    0xC0: "subb cmpb sbcb addd andb bitb ldb stb eorb adcb orb addb ldd std ldu stu",
    0x1080: "- - - cmpd - - - - - - - - cmpy - ldy sty",
    0x10C0: "- - - - - - - - - - - - - - lds sts",
    0x1180: "- - - cmpu - - - - - - - - cmps",
}
BRANCHES = "bra brn bhi bls bcc bcs bne beq bvc bvs bpl bmi bge blt bgt ble"
OTHERS = {
    "inherent": "12 nop 13 sync 19 daa 1D sex 39 rts 3A abx 3B rti 3D mul 3F swi"
    " 103F swi2 113F swi3",
    "immediate": "1A orcc 1C andcc 3C cwai",
    "indexed": "30 leax 31 leay 32 leas 33 leau",
    "short": "8D bsr",
    "long": "16 lbra 17 lbsr",
    "pair": "1E exg 1F tfr",
    "list": "34 pshs 35 puls 36 pshu 37 pulu",
}
PAIRED = dict(enumerate("dxyus")) | {5: "pc", 8: "a", 9: "b", 10: "cc", 11: "dp"}
PLAIN_INDEXING = {0: ",R+", 1: ",R++", 2: ",-R", 3: ",--R", 4: ",R", 5: "b,R", 6: "a,R", 11: "d,R"}


def _opcodes() -> Iterator[tuple[int, str, str]]:
    for column, name in enumerate(ONE_OPERAND.split()):
        if name != "-":
            yield from ((row | column, name, MODES[(row >> 4) & 3 or 1]) for row in (0, 0x60, 0x70))
        if name not in ("-", "jmp"):
            yield 0x40 | column, f"{name}a", "inherent"
            yield 0x50 | column, f"{name}b", "inherent"
    for base, names in TWO_OPERANDS.items():
        for column, name in enumerate(names.split()):
            modes = ["word" if column in (3, 12, 14) else "immediate", *MODES[1:]]
            for row, mode in enumerate(modes):
                if name != "-" and (row or not name.startswith(("st", "jsr"))):
                    yield base | row << 4 | column, name, mode
    for column, name in enumerate(BRANCHES.split()):
        yield 0x20 | column, name, "short"
        if column:
            yield 0x1020 | column, f"l{name}", "long"
    for mode, text in OTHERS.items():
        words = text.split()
        for code, name in zip(words[::2], words[1::2], strict=True):
            yield int(code, 16), name, mode


OPCODES = {opcode: (name, mode) for opcode, name, mode in _opcodes()}


class Instruction(NamedTuple):
    address: int
    code: bytes
    text: str


def disassemble(
    code: bytes, origin: int = 0, symbols: Mapping[str, int] | None = None
) -> Iterator[Instruction]:
    """The instructions in `code`, which lies at `origin`. A byte that starts none is an `fcb`.

    >>> [each.text for each in disassemble(bytes.fromhex("A6 80 26 FC"), 16, {"loop": 16})]
    ['lda ,x+', 'bne loop']
    """
    names = {address: name for name, address in (symbols or {}).items()}
    at = 0
    while at < len(code):
        reader = _Reader(code[at : at + 5], origin + at, lambda to: names.get(to, f"${to:04X}"))
        try:
            text, size = reader.instruction(), reader.size
        except LookupError:
            text, size = f"fcb ${code[at]:02X}", 1
        yield Instruction(origin + at, code[at : at + size], text)
        at += size


class _Reader:
    """Reads one instruction. What is undefined, or cut short, is a LookupError."""

    def __init__(self, code: bytes, address: int, name: Callable[[int], str]) -> None:
        self.bytes = iter(code)
        self.address = address
        self.name = name
        self.size = 0

    def take(self, count: int, signed: bool = False) -> int:
        taken = bytes(islice(self.bytes, count))
        if len(taken) < count:
            raise IndexError
        self.size += count
        return int.from_bytes(taken, signed=signed)

    def target(self, count: int) -> str:
        offset = self.take(count, signed=True)
        return self.name((self.address + self.size + offset) & 0xFFFF)

    def instruction(self) -> str:
        opcode = self.take(1)
        if opcode in (0x10, 0x11):
            opcode = opcode << 8 | self.take(1)
        name, mode = OPCODES[opcode]
        return f"{name} {self.operand(name, mode)}".rstrip()

    def operand(self, name: str, mode: str) -> str:
        match mode:
            case "immediate":
                return f"#${self.take(1):02X}"
            case "word":
                return f"#${self.take(2):04X}"
            case "direct":
                return f"<${self.take(1):02X}"
            case "extended":
                return self.name(self.take(2))
            case "indexed":
                return self.indexed(self.take(1))
            case "short" | "long":
                return self.target(1 if mode == "short" else 2)
            case "pair":
                return ",".join(PAIRED[number] for number in divmod(self.take(1), 16))
            case "list":
                chosen = self.take(1)
                stacked = ("cc", "a", "b", "dp", "x", "y", "u" if name[-1] == "s" else "s", "pc")
                return ",".join(each for bit, each in enumerate(stacked) if (chosen >> bit) & 1)
        return ""

    def indexed(self, post: int) -> str:
        register, form = "xyus"[(post >> 5) & 3], post & 15
        if post < 0x80:
            return f"{form - (post & 16)},{register}"
        if form in (8, 9):
            text = f"{self.take(form - 7, signed=True)},{register}"
        elif form in (12, 13):
            text = f"{self.target(form - 11)},pcr"
        elif post & 31 == 31:
            text = self.name(self.take(2))
        elif post & 31 in (16, 18):
            raise KeyError(post)
        else:
            text = PLAIN_INDEXING[form].replace("R", register)
        return f"[{text}]" if post & 16 else text
