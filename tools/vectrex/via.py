"""The 6522 VIA.

     +--------+
D0-7 |        | PA0-7     Nothing here ticks. A timer or a shift is the cycle on which it is
A0-3 |  6522  | PB0-7     next due; the owner calls `expire` and `shift` for those that move a
 IRQ |        | CA1, CA2  pin, in its own time, and the rest are worked out when they are read.
     +--------+ CB2
"""

from dataclasses import dataclass
from typing import final

from cython import cclass, cfunc, inline

ORB = 0x0
ORA = 0x1
DDRB = 0x2
DDRA = 0x3
T1_LOW = 0x4
T1_HIGH = 0x5
T1_LATCH_LOW = 0x6
T1_LATCH_HIGH = 0x7
T2_LOW = 0x8
T2_HIGH = 0x9
SR = 0xA
ACR = 0xB
PCR = 0xC
IFR = 0xD
IER = 0xE
ORA_QUIET = 0xF

CA1_FLAG = 0x02
SR_FLAG = 0x04
T2_FLAG = 0x20
T1_FLAG = 0x40

SHIFT_MODE = 0x1C  # bits of ACR
SHIFT_OUT = 0x18
T1_REPEATS = 0x40
T1_OWNS_PB7 = 0x80

NEVER = 0x1000_0000_0000  # a cycle that no run reaches: 135 days


@final
@cclass
@dataclass
class Via:
    flag_delay: int = 2
    shift_delay: int = 2
    shift_period: int = 2

    ora: int = 0
    orb: int = 0
    ddra: int = 0
    ddrb: int = 0
    acr: int = 0
    pcr: int = 0
    ifr: int = 0
    ier: int = 0

    t1_latch: int = 0
    t1_zero: int = 0  # the cycle on which the counter reads 0
    t1_due: int = NEVER
    t1_output: int = 0x80
    t2_latch: int = 0
    t2_zero: int = 0
    t2_due: int = NEVER

    sr: int = 0  # as it was when the shift began; it rotates back into place
    shift_start: int = -NEVER  # the cycle of the first bit
    bit: int = 0  # the next bit that differs from the one on the pin, from 0 for the top one
    bit_due: int = NEVER
    shift_due: int = NEVER
    shift_output: int = 0

    @cfunc
    @inline
    def port_a(self, inputs: int) -> int:
        return self.ora & self.ddra | inputs & ~self.ddra

    @cfunc
    @inline
    def port_b(self, inputs: int) -> int:
        pins: int = self.orb & self.ddrb | inputs & ~self.ddrb
        return pins & 0x7F | self.t1_output if self.acr & T1_OWNS_PB7 else pins

    @cfunc
    @inline
    def ca2(self) -> bool:
        return self.pcr & 0x0E != 0x0C

    @cfunc
    @inline
    def cb2(self) -> bool:
        return self.shift_output != 0 if self.acr & 0x10 else self.pcr & 0xE0 != 0xC0

    @cfunc
    @inline
    def expire(self) -> None:
        """T1 has reached `t1_due`."""
        self.ifr |= T1_FLAG
        if self.acr & T1_REPEATS:
            self.t1_output ^= 0x80
            self.t1_due += self.t1_latch + 2
        else:
            self.t1_output = 0x80
            self.t1_due = NEVER

    @cfunc
    @inline
    def shift(self) -> None:
        """The shift register has reached `bit_due`."""
        self.shift_output ^= 1
        self.find_edge()

    @cfunc
    @inline
    def find_edge(self) -> None:
        unlike: int = (self.sr ^ -self.shift_output) & 0xFF >> self.bit
        if unlike:
            while not unlike & 0x80 >> self.bit:
                self.bit += 1
        self.bit_due = self.shift_start + self.bit * self.shift_period if unlike else NEVER

    @cfunc
    @inline
    def start_shift(self, now: int) -> None:
        self.ifr &= ~SR_FLAG
        if self.acr & SHIFT_MODE == SHIFT_OUT:
            self.shift_start = now + self.shift_delay
            self.shift_due = self.shift_start + 8 * self.shift_period
            self.bit = 0
            self.find_edge()

    @cfunc
    @inline
    def flags(self, now: int) -> int:
        if now >= self.t2_due:
            self.ifr |= T2_FLAG
            self.t2_due = NEVER
        if now >= self.shift_due:
            self.ifr |= SR_FLAG
            self.shift_due = NEVER
        return self.ifr | 0x80 if self.ifr & self.ier else self.ifr

    @cfunc
    @inline
    def next_flag(self, wanted: int) -> int:
        """The first cycle on which one of these flags will be set."""
        due: int = self.t1_due if wanted & T1_FLAG else NEVER
        if wanted & T2_FLAG:
            due = min(due, self.t2_due)
        if wanted & SR_FLAG:
            due = min(due, self.shift_due)
        return due

    @cfunc
    def t1_count(self, now: int) -> int:
        """After 0 the counter reads $FFFF, and then starts again from the latch."""
        late: int = now - self.t1_zero - 2
        if late < 0:
            return self.t1_zero - now & 0xFFFF
        return self.t1_latch - late % (self.t1_latch + 2) & 0xFFFF

    @cfunc
    def read(self, register: int, now: int, inputs: int) -> int:
        """`inputs` are the levels that the outside puts on the port, if this is one."""
        flags: int = self.flags(now)
        value: int
        if register == ORB:
            value = self.port_b(inputs)
        elif register in (ORA, ORA_QUIET):
            value = self.port_a(inputs)
            if register == ORA:
                self.ifr &= ~CA1_FLAG
        elif register == DDRB:
            value = self.ddrb
        elif register == DDRA:
            value = self.ddra
        elif register == T1_LOW:
            value = self.t1_count(now)
            self.ifr &= ~T1_FLAG
        elif register == T1_HIGH:
            value = self.t1_count(now) >> 8
        elif register == T1_LATCH_LOW:
            value = self.t1_latch
        elif register == T1_LATCH_HIGH:
            value = self.t1_latch >> 8
        elif register == T2_LOW:
            value = self.t2_zero - now
            self.ifr &= ~T2_FLAG
        elif register == T2_HIGH:
            value = self.t2_zero - now >> 8
        elif register == SR:
            sent: int = 8
            if self.shift_due != NEVER:
                sent = (now - self.shift_start + 2 * self.shift_period) // self.shift_period - 1
                sent = max(0, min(8, sent))
            value = self.sr = (self.sr << sent | self.sr >> 8 - sent) & 0xFF
            self.start_shift(now)
        elif register == ACR:
            value = self.acr
        elif register == PCR:
            value = self.pcr
        elif register == IFR:
            value = flags
        else:
            value = self.ier | 0x80
        return value & 0xFF

    @cfunc
    @inline
    def write(self, register: int, now: int, value: int) -> None:
        if register == ORB:
            self.orb = value
        elif register == ORA:
            self.ora = value
            self.ifr &= ~CA1_FLAG
        elif register == ORA_QUIET:
            self.ora = value
        elif register == DDRB:
            self.ddrb = value
        elif register == DDRA:
            self.ddra = value
        elif register in (T1_LOW, T1_LATCH_LOW):
            self.t1_latch = self.t1_latch & 0xFF00 | value
        elif register in (T1_HIGH, T1_LATCH_HIGH):
            self.t1_latch = value << 8 | self.t1_latch & 0xFF
            self.ifr &= ~T1_FLAG
            if register == T1_HIGH:
                self.t1_zero = now + self.t1_latch + 1
                self.t1_due = now + self.t1_latch + self.flag_delay
                self.t1_output = 0
        elif register == T2_LOW:
            self.t2_latch = value
        elif register == T2_HIGH:
            self.ifr &= ~T2_FLAG
            self.t2_zero = now + (value << 8 | self.t2_latch) + 1
            self.t2_due = self.t2_zero - 1 + self.flag_delay
        elif register == SR:
            self.sr = value
            self.start_shift(now)
        elif register == ACR:
            self.flags(now)
            self.acr = value
            if value & SHIFT_MODE != SHIFT_OUT:
                self.bit_due = self.shift_due = NEVER
        elif register == PCR:
            self.pcr = value
        elif register == IFR:
            self.ifr = self.flags(now) & ~value & 0x7F
        else:
            self.ier = self.ier | value & 0x7F if value & 0x80 else self.ier & ~value

    @cfunc
    @inline
    def is_supported(self) -> bool:
        """False with latched ports, counted pulses, handshakes, or shifts but at clock rate out."""
        return (
            self.acr & 0x3F in (0, SHIFT_OUT) and self.pcr & 0x0C != 8 and self.pcr & 0xC0 != 0x80
        )
