"""The 6809's registers, and its arithmetic: each operation sets flags and returns its result."""

from dataclasses import dataclass

from cython import cclass, cfunc, inline

from vectrex.bus import Bus

C = 0x01  # carry
V = 0x02  # overflow
Z = 0x04  # zero
N = 0x08  # negative
IRQ_MASK = 0x10
H = 0x20  # half carry
FIRQ_MASK = 0x40
ENTIRE = 0x80  # the interrupt stacked every register


@cclass
@dataclass
class Alu(Bus):
    a: int = 0
    b: int = 0
    x: int = 0
    y: int = 0
    u: int = 0
    s: int = 0
    pc: int = 0
    dp: int = 0
    cc: int = IRQ_MASK | FIRQ_MASK

    @cfunc
    @inline
    def get_d(self) -> int:
        return self.a << 8 | self.b

    @cfunc
    @inline
    def set_d(self, value: int) -> None:
        self.a = value >> 8
        self.b = value & 0xFF

    @cfunc
    @inline
    def result(self, value: int, changed: int, flags: int) -> int:
        """Sets N and Z by a byte, and the other `changed` flags to `flags`."""
        self.cc = self.cc & ~(N | Z | changed) | value >> 4 & N | (value == 0) << 2 | flags
        return value

    @cfunc
    @inline
    def word_result(self, value: int, changed: int, flags: int) -> int:
        self.cc = self.cc & ~(N | Z | changed) | value >> 12 & N | (value == 0) << 2 | flags
        return value

    @cfunc
    @inline
    def test(self, value: int) -> int:
        return self.result(value, V, 0)

    @cfunc
    @inline
    def test_word(self, value: int) -> int:
        return self.word_result(value, V, 0)

    @cfunc
    @inline
    def add(self, left: int, right: int, carry: int) -> int:
        total: int = left + right + carry
        half: int = (left ^ right ^ total) << 1 & H
        overflow: int = ((left ^ total) & (right ^ total)) >> 6 & V
        return self.result(total & 0xFF, H | V | C, half | overflow | total >> 8)

    @cfunc
    @inline
    def subtract(self, left: int, right: int, borrow: int) -> int:
        total: int = left - right - borrow
        overflow: int = ((left ^ right) & (left ^ total)) >> 6 & V
        return self.result(total & 0xFF, V | C, overflow | total >> 8 & C)

    @cfunc
    @inline
    def add_words(self, left: int, right: int) -> int:
        self.cycle += 1
        total: int = left + right
        overflow: int = ((left ^ total) & (right ^ total)) >> 14 & V
        return self.word_result(total & 0xFFFF, V | C, overflow | total >> 16)

    @cfunc
    @inline
    def subtract_words(self, left: int, right: int) -> int:
        self.cycle += 1
        total: int = left - right
        overflow: int = ((left ^ right) & (left ^ total)) >> 14 & V
        return self.word_result(total & 0xFFFF, V | C, overflow | total >> 16 & C)

    @cfunc
    @inline
    def modify(self, column: int, value: int) -> int:
        """The one-operand instructions, by the low half of the opcode."""
        if column == 0x0:  # NEG
            value = self.subtract(0, value, 0)
        elif column == 0x3:  # COM
            value = self.result(value ^ 0xFF, V | C, C)
        elif column == 0x4:  # LSR
            value = self.result(value >> 1, C, value & C)
        elif column == 0x6:  # ROR
            value = self.result((self.cc & C) << 7 | value >> 1, C, value & C)
        elif column == 0x7:  # ASR
            value = self.result(value & 0x80 | value >> 1, C, value & C)
        elif column in (0x8, 0x9):  # ASL, ROL
            flags: int = (value ^ value << 1) >> 6 & V | value >> 7
            value = self.result(value << 1 & 0xFF | column & self.cc & C, V | C, flags)
        elif column == 0xA:  # DEC
            value = self.result(value - 1 & 0xFF, V, (value == 0x80) << 1)
        elif column == 0xC:  # INC
            value = self.result(value + 1 & 0xFF, V, (value == 0x7F) << 1)
        elif column == 0xD:  # TST
            value = self.test(value)
        else:  # CLR
            value = self.result(0, V | C, 0)
        return value

    @cfunc
    @inline
    def combine(self, column: int, left: int, right: int) -> int:
        """The accumulator's new value after an instruction that reads a byte."""
        if column == 0x6:  # LD
            left = self.test(right)
        elif column == 0x0:  # SUB
            left = self.subtract(left, right, 0)
        elif column == 0x1:  # CMP
            self.subtract(left, right, 0)
        elif column == 0x2:  # SBC
            left = self.subtract(left, right, self.cc & C)
        elif column == 0x4:  # AND
            left = self.test(left & right)
        elif column == 0x5:  # BIT
            self.test(left & right)
        elif column == 0x8:  # EOR
            left = self.test(left ^ right)
        elif column == 0x9:  # ADC
            left = self.add(left, right, self.cc & C)
        elif column == 0xA:  # OR
            left = self.test(left | right)
        else:  # ADD
            left = self.add(left, right, 0)
        return left

    @cfunc
    @inline
    def adjust_decimal(self) -> None:
        total: int = self.a
        if self.cc & H or self.a & 0x0F > 9:
            total += 0x06
        if self.cc & C or self.a > 0x99:
            total += 0x60
        self.a = self.result(total & 0xFF, V, total >> 8)

    @cfunc
    @inline
    def multiply(self) -> None:
        product: int = self.a * self.b
        self.set_d(product)
        self.cc = self.cc & ~(Z | C) | (product == 0) << 2 | product >> 7 & C

    @cfunc
    @inline
    def is_taken(self, opcode: int) -> bool:
        """Whether a branch is taken. An odd opcode is the opposite of the one before it."""
        pair: int = opcode >> 1 & 7
        cc: int = self.cc
        against: int = 0  # BRA
        if pair == 1:  # BHI
            against = cc & (C | Z)
        elif pair == 2:  # BCC
            against = cc & C
        elif pair == 3:  # BNE
            against = cc & Z
        elif pair == 4:  # BVC
            against = cc & V
        elif pair == 5:  # BPL
            against = cc & N
        elif pair == 6:  # BGE
            against = (cc ^ cc >> 2) & V
        elif pair == 7:  # BGT
            against = (cc ^ cc >> 2) & V | cc & Z
        return (against != 0) == opcode & 1
