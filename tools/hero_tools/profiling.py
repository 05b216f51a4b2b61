"""Where the cartridge's cycles and bytes go."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from hero_engine import PHASES
from hero_tools.cartridge import Cartridge, RomGame
from hero_tools.cartridge.code import C_MODULE
from hero_tools.playback import Playback
from transpile.asm.module import RAM_SECTIONS, ROM_SECTIONS

SERIES = {
    "busy": "busy cycles",
    "logic": "  logic",
    "draw": "  drawing",
    "input": "  input",
    "sound": "  sound",
    "vectors": "lit vectors",
    "strokes": "lit ramps",
    "jumps": "jumps",
    "zeroes": "re-zeroes",
    "longest_run": "longest run without one",
}
"""What is measured on each frame, and its label."""


@dataclass
class Profile:
    """The cost of every frame of some scripts."""

    cartridge: Cartridge
    """The first script's."""
    series: dict[str, array[int]] = field(
        default_factory=lambda: {name: array("l") for name in SERIES}
    )
    functions: Counter[str] = field(default_factory=Counter)
    """Cycles in all, by the Python function or the file of assembly that spent them."""
    rooms: Counter[str] = field(default_factory=Counter)
    """The busy cycles of each room's worst frame."""

    @property
    def frames(self) -> int:
        """How many frames were measured."""
        return len(self.series["busy"])

    def summary(self) -> dict[str, dict[str, int]]:
        """The median and the worst of each series."""
        return {
            name: {"median": median_low(values or [0]), "worst": max(values, default=0)}
            for name, values in self.series.items()
        }


def profile(playbacks: Iterable[Playback], console: str = "typical") -> Profile:
    """Run scripts on the cartridge, and measure each frame."""
    result = None
    for playback in playbacks:
        rom = RomGame(playback.content, console, title=playback.project.title)
        result = result or Profile(rom.cartridge)
        _measure(result, playback, rom)
    assert result, "there must be a script"
    return result


def rom_parts(cartridge: Cartridge) -> dict[str, int]:
    """The ROM's bytes: code by file, and content by type."""
    parts: Counter[str] = Counter()
    for module, sections in cartridge.sizes.items():
        part = "content.asm" if module.startswith("content_") else module
        parts[part] += sum(sections.get(name, 0) for name in (*ROM_SECTIONS, "rwdata"))
    for _, size, origin in cartridge.lines:
        if origin.python_file:
            parts[origin.python_file] += size
            parts[C_MODULE] -= size
    for kind, size in cartridge.content_sizes.items():
        parts[f"content: {kind}"] = size
        parts["content.asm"] -= size
    return dict((+parts).most_common())


def ram_parts(cartridge: Cartridge) -> dict[str, int]:
    """The RAM's bytes."""
    sizes = {m: sum(s.get(name, 0) for name in RAM_SECTIONS) for m, s in cartridge.sizes.items()}
    compiled = sizes.pop(C_MODULE)
    return {
        "state": cartridge.state_bytes,
        "locals and other globals": compiled - cartridge.state_bytes,
        "drivers": sum(sizes.values()),
        "stack": cartridge.ram_bytes - compiled - sum(sizes.values()),
    }


def _measure(result: Profile, playback: Playback, rom: RomGame) -> None:
    emulator, cartridge = None, rom.cartridge
    for controls in playback.controls(rom):
        if rom.emulator is not emulator:  # a change of tuning has put in another cartridge
            if emulator:
                _attribute(result, emulator.stop_profile(), cartridge)
            emulator, cartridge = rom.emulator, rom.cartridge
            phase_at = {emulator.address(symbol): name for name, symbol in PHASES.items()}
            for address in phase_at:
                emulator.set_stamp(address)
            emulator.start_profile()
        began = emulator.cycles
        rom.step(controls)
        stamps = [(phase_at[address], cycle) for address, cycle in emulator.take_stamps()]
        spent = {name: end - at for (name, at), (_, end) in pairwise([("input", began), *stamps])}
        figures = spent | emulator.beam_stats._asdict()
        figures |= {"busy": emulator.busy_cycles, "vectors": len(emulator.vectors)}
        for name, values in result.series.items():
            values.append(figures[name])
        if room := playback.hooks.place(rom.snapshot()):
            result.rooms[room] = max(result.rooms[room], emulator.busy_cycles)
        result.functions[_waiting(cartridge)] -= emulator.frame_cycles - emulator.busy_cycles
    if emulator:
        _attribute(result, emulator.stop_profile(), cartridge)


def _waiting(cartridge: Cartridge) -> str:
    """The part of the program that waits for the timer, which is no work."""
    return _part(cartridge, cartridge.symbols[PHASES["wait"]])


def _attribute(result: Profile, spent: dict[int, int], cartridge: Cartridge) -> None:
    for address, cycles in spent.items():
        result.functions[_part(cartridge, address)] += cycles


def _part(cartridge: Cartridge, address: int) -> str:
    if not (origin := cartridge.origin(address)):
        return "the compiler's own routines"
    file = origin.python_file or origin.file
    return f"{file}: {origin.function}" if origin.function else file
