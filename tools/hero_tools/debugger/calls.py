"""The calls in progress on a cartridge.

Compiled code keeps no frame pointers, so its stack cannot be read from one moment alone. The
emulator is stepped instead, and each call is noted, until the stack pointer rises past it again.
A call that the compiler has inlined is no call, and is not seen here.
"""

from __future__ import annotations

from vectrex import Hit, Vectrex

CALLS = {0x8D, 0x17, 0x9D, 0xAD, 0xBD}
"""The opcodes of BSR, LBSR and JSR."""


class CallTracker:
    """It knows the calls that were made while it did the stepping."""

    def __init__(self, emulator: Vectrex) -> None:
        self.emulator = emulator
        self.sites: list[int] = []
        """The address of each call's instruction, the innermost last."""
        self._stack_pointers: list[int] = []

    def step(self) -> Hit | None:
        emulator, registers = self.emulator, self.emulator.registers
        site = emulator.locate(registers.pc)
        calling = emulator.read(site)[0] in CALLS
        hit = emulator.step()
        if calling:
            self.sites.append(site)
            self._stack_pointers.append(registers.s)
        while self.sites and registers.s > self._stack_pointers[-1]:
            self.sites.pop()
            self._stack_pointers.pop()
        return hit
