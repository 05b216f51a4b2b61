"""What the host can do to any running 6809: look, poke, step, break, watch and count.

An address here names a place, whichever bank is switched in: the lower bank of a 64 KB cartridge
starts at `LOWER_BANK`, and everything else is where the CPU sees it. What the banks have in common,
up to the first byte in which they differ, counts as one place.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import compress
from typing import Any, Literal, NamedTuple, cast

from vectrex.banks import BANK_SIZE, LOWER_BANK
from vectrex.bus import BREAK, MEMORY_SIZE, PAGE_SIZE, PROFILE, STAMP, WATCH
from vectrex.cores import Cpu
from vectrex.errors import EmulationError, StrictError

Where = str | int  # a symbol or an address
SLICE = 1_000_000  # long runs return to Python this often, so that Ctrl-C is heard


class Hit(NamedTuple):
    """Why a run ended early: the instruction at `pc` is a breakpoint, or wrote to `address`."""

    kind: Literal["break", "watch"]
    address: int
    pc: int


class _Register:
    def __init__(self, mask: int) -> None:
        self.mask = mask

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, registers: "Registers", owner: type) -> int:
        return int(getattr(registers._cpu, self.name))

    def __set__(self, registers: "Registers", value: int) -> None:
        setattr(registers._cpu, self.name, value & self.mask)


class Registers:
    """The CPU's registers, live: each can be read and assigned."""

    __slots__ = ("_cpu",)
    NAMES = ("pc", "a", "b", "x", "y", "u", "s", "dp", "cc")
    a, b, dp = (_Register(0xFF), _Register(0xFF), _Register(0xFF))
    x, y, u = (_Register(0xFFFF), _Register(0xFFFF), _Register(0xFFFF))
    s, pc = (_Register(0xFFFF), _Register(0xFFFF))

    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu

    @property
    def d(self) -> int:
        return self.a << 8 | self.b

    @d.setter
    def d(self, value: int) -> None:
        self.a, self.b = value >> 8, value

    @property
    def cc(self) -> int:
        return self._cpu.get_cc()

    @cc.setter
    def cc(self, value: int) -> None:
        self._cpu.set_cc(value & 0xFF)

    def __repr__(self) -> str:
        return " ".join(f"{name}=${getattr(self, name):02X}" for name in self.NAMES)


class Debugger:
    """The interface that `Bare` and `Vectrex` share. A run returns the `Hit` that cut it short."""

    _last_address = 0xFFFF
    _banks_differ = 0  # from this address on

    def __init__(self, cpu: Cpu, symbols: Mapping[str, int] | None) -> None:
        self._cpu = cpu
        self._memory = memoryview(cpu.memory)
        self._traps = memoryview(cpu.traps)
        self.symbols = symbols or {}
        self.registers = Registers(cpu)

    @property
    def cycles(self) -> int:
        """The cycles run since power-on."""
        return self._cpu.cycle

    @property
    def lowest_stack(self) -> int:
        """The lowest that S has been after an instruction."""
        return self._cpu.lowest_stack

    def address(self, where: Where, count: int = 1) -> int:
        """The address of a symbol, or of itself, if `count` bytes fit there."""
        if isinstance(where, str):
            if where not in self.symbols:
                raise EmulationError(f"there is no symbol {where!r}")
            where = self.symbols[where]
        end = PAGE_SIZE if where < LOWER_BANK else self._last_address + 1
        if not 0 <= where <= where + count <= end:
            raise EmulationError(f"{count} bytes at {where:#x} do not fit in memory")
        return where

    def locate(self, address: int) -> int:
        """The place that the CPU would now reach at a 16-bit address, such as its `pc`."""
        return self._address_at(self._cpu.page + address)

    def read(self, where: Where, count: int = 1) -> bytes:
        """Memory, without the side effects that the CPU's own read might have."""
        start = self.address(where, count)
        end, page = start + count, self._cpu.page
        if not page or start >= LOWER_BANK:
            return self._memory[start:end].tobytes()
        cartridge = self._memory[start : min(end, BANK_SIZE)].tobytes()
        return cartridge + self._memory[page + max(start, BANK_SIZE) : page + end]

    def write(self, where: Where, data: bytes) -> None:
        start = self.address(where, len(data))
        for index, length in self._copies(start, len(data)):
            offset = (index - start) % PAGE_SIZE
            self._memory[index : index + length] = data[offset : offset + length]

    def step(self) -> Hit | None:
        """Runs one instruction, breakpoint or not; or takes an interrupt; or waits a cycle."""
        self._cpu.paused_at = self.cycles
        return self.run_cycles(1)

    def run_cycles(self, count: int) -> Hit | None:
        """Runs whole instructions until at least `count` cycles have passed."""
        cpu = self._cpu
        end = cpu.cycle + count
        while cpu.cycle < end:
            cpu.run(min(end, cpu.cycle + SLICE))
            if hit := self._outcome():
                return hit
        return None

    def set_breakpoint(self, where: Where, on: bool = True) -> None:
        """Ends a run before the instruction there."""
        self._trap(self.address(where), 1, BREAK, on)

    def set_watchpoint(self, where: Where, count: int = 1, on: bool = True) -> None:
        """Ends a run after an instruction that writes to any of these bytes."""
        self._trap(self.address(where, count), count, WATCH, on)

    def set_stamp(self, where: Where, on: bool = True) -> None:
        """Notes the cycle each time that the instruction there starts, for `take_stamps`."""
        self._trap(self.address(where), 1, STAMP, on)

    def take_stamps(self) -> list[tuple[int, int]]:
        """Each (address, cycle) noted since the last call, in order."""
        stamps, self._cpu.stamps = self._cpu.stamps, []
        return [(self._address_at(index), cycle) for index, cycle in stamps]

    def start_profile(self) -> None:
        """Starts to count, from nothing, the cycles spent at each address."""
        self._cpu.spent = array("q", bytes(8 * MEMORY_SIZE))
        self._cpu.counted = self.cycles
        self._mark(0, MEMORY_SIZE, PROFILE, True)

    def stop_profile(self) -> dict[int, int]:
        """The cycles spent since `start_profile`, by the address of the instruction."""
        cpu = self._cpu
        if not self._traps[0] & PROFILE:
            raise EmulationError("no profile has been started")
        self._mark(0, MEMORY_SIZE, PROFILE, False)
        cpu.spent[cpu.instruction] += cpu.cycle - cpu.counted
        profile: Counter[int] = Counter()
        spent = memoryview(cpu.spent)
        for index in compress(range(MEMORY_SIZE), spent):
            profile[self._address_at(index)] += spent[index]
        return dict(profile)

    def _address_at(self, index: int) -> int:
        """The address of a byte of the bus's memory."""
        address = index % PAGE_SIZE
        return index if self._banks_differ <= address < BANK_SIZE else address

    def _copies(self, start: int, count: int) -> Iterator[tuple[int, int]]:
        """The index and the length of each run of the bus's memory that holds these addresses."""
        yield start, count
        page, start = start & LOWER_BANK, start % PAGE_SIZE
        for low, high in (0, self._banks_differ), (BANK_SIZE, PAGE_SIZE):
            first, end = max(start, low), min(start + count, high)
            if first < end:
                yield (page ^ LOWER_BANK) + first, end - first

    def _trap(self, start: int, count: int, bits: int, on: bool) -> None:
        for index, length in self._copies(start, count):
            self._mark(index, length, bits, on)

    def _mark(self, start: int, count: int, bits: int, on: bool) -> None:
        span = self._traps[start : start + count]
        traps, mask = int.from_bytes(span), int.from_bytes(bytes([bits]) * count)
        span[:] = (traps | mask if on else traps & ~mask).to_bytes(count)

    def _outcome(self) -> Hit | None:
        """Returns the hit, or raises the fault, that cut the last run short."""
        cpu = self._cpu
        if cpu.fault is None and cpu.hit is None:
            return None
        fault, hit = cast(Any, (cpu.fault, cpu.hit))
        cpu.fault = cpu.hit = None
        if fault is None:
            kind, index, instruction = hit
            return Hit(kind, self._address_at(index), self._address_at(instruction))
        strict, message, values, instruction = fault
        pc = self._address_at(instruction)
        raise self._error(message.format(*values), pc, StrictError if strict else EmulationError)

    def _error(
        self, message: str, pc: int, kind: type[EmulationError] = EmulationError
    ) -> EmulationError:
        bank = pc & LOWER_BANK
        before = [(at, name) for name, at in self.symbols.items() if bank <= at <= pc]
        place = f"${pc - bank:04X}" + " of the lower bank" * bool(bank)
        if before:
            address, name = max(before)
            place += f" ({name}+{pc - address})"
        return kind(f"at {place}: {message}", pc)
