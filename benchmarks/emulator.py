"""The emulator's speed, beside other emulators running the same programs.

    python benchmarks/emulator.py hero.bin --bios bios.bin --vecx libvecx.so --mame mame

Each emulator works out every frame's lines, with no rasterising and no sound (MAME with as little
as its options allow). All boot untimed through the same ROM: a BIOS, with which Mine Storm is
measured too, or else the few instructions of tests/engine/boot.asm.

The timed frames are real play. The cartridge, which must be the shipped game's, is played from its
title to its ending by the whole game's solution. Mine Storm is played by a seeded player who turns,
thrusts and fires. vecx gets the same controls on the same cycles. MAME is only started.

`--vecx` is a shared library of libretro-vecx's `vecx.c`, `e6809.c` and `vecx_psg.c`, in which
`osint_render`, `vecx_snd_push` and `vecx_psg_exec` do nothing.
"""

import argparse
import ctypes
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from hero_py.content import Change, load_script
from hero_tools.cartridge.rom_game import CONTROLLER
from hero_tools.clock import CLOCK, FRAME_CYCLES
from transpile.asm import Memory, assemble, link
from vectrex import Vectrex
from vectrex.boot import entry_point

BOOT_FRAMES = 750  # the BIOS's logo and title are over by then
START_FRAMES = 10  # MAME then holds button 1 for this long, to start a game
FRAMES = 3000  # of Mine Storm, and of MAME
ROUNDS = 3
ROOT = Path(__file__).parents[1]
BOOT = ROOT / "tests/engine/boot.asm"
SOLUTION = ROOT / "levels/solutions/whole-game.yaml"
VECX_RAM = bytes(range(256)) * 4  # as it is at power-on

Controls = tuple[int, int, int]  # the stick's x and y, and the buttons
Race = Callable[[], float]  # runs the timed frames, and gives millions of cycles a CPU second


def boot_rom() -> bytes:
    """What stands in for a BIOS. It can start a cartridge that calls none of its routines."""
    image = link([assemble(BOOT.read_text(), BOOT.name)], Memory(range(0xE000, 0xFFFE), range(0)))
    return image.rom.ljust(0x1FFE, b"\xff") + image.symbols["reset"].to_bytes(2)


def solution() -> list[Controls]:
    runs = [entry for entry in load_script(SOLUTION).inputs if not isinstance(entry, Change)]
    return [CONTROLLER[run.controls] for run in runs for _ in range(run.frames)]


def mine_storm_player() -> list[Controls]:
    random = Random(0)
    moves = [
        (random.choice([-127, 0, 127]), 0, random.choice([0b0000, 0b1000, 0b1000, 0b1100]))
        for _ in range(FRAMES // 15)
    ]
    return [move for move in moves for _ in range(15)]


def boot(machine: Vectrex, cartridge: bytes) -> list[int]:
    """Runs up to the first frame that takes controls. Returns the cycles of each frame."""
    lengths = []

    def run_frame() -> bool:
        start = machine.cycles
        hit = machine.run_frame()
        lengths.append(machine.cycles - start)
        return hit is None

    if cartridge:
        machine.set_breakpoint(entry := entry_point(cartridge[-0x8000:]))
        while run_frame():
            pass
        machine.set_breakpoint(entry, on=False)
    for _ in range(1 if cartridge else BOOT_FRAMES):
        run_frame()
    return lengths


def ours(cartridge: bytes, bios: bytes, play: list[Controls], strict: bool) -> Race:
    machine = Vectrex(cartridge, bios=bios, strict=strict)
    boot(machine, cartridge)
    ready, first = machine.snapshot(), machine.cycles

    def race() -> float:
        machine.restore(ready)
        start = time.process_time()
        for controls in play:
            machine.set_controls(*controls)
            machine.run_frame()
            machine.vectors  # noqa: B018 - fetching them is part of the job
        return (machine.cycles - first) / (time.process_time() - start) / 1e6

    return race


def vecx(library: Path, cartridge: bytes, bios: bytes, play: list[Controls]) -> Race:
    """vecx cannot stop at a frame's end, so our `vecx` profile says how long each frame is."""
    model = Vectrex(cartridge, bios=bios, console="vecx", ram=VECX_RAM)
    boot_lengths, lengths = boot(model, cartridge), []
    for controls in play:
        model.set_controls(*controls)
        model.run_frame()
        lengths.append(model.frame_cycles)

    core = ctypes.CDLL(str(library.resolve()))
    ctypes.memmove((ctypes.c_ubyte * len(bios)).in_dll(core, "rom"), bios, len(bios))
    for address, byte in enumerate(cartridge.ljust(0x8000, b"\0")):
        core.set_cart(address, byte)
    stick_x, stick_y = (ctypes.c_uint.in_dll(core, f"alg_jch{axis}") for axis in range(2))
    samples = (ctypes.c_int16 * CLOCK)()

    def race() -> float:
        core.vecx_dac_set_buffer(samples)
        core.vecx_reset()
        for cycles in boot_lengths:
            core.vecx_emu(ctypes.c_long(cycles))
        start = time.process_time()
        for (x, y, buttons), cycles in zip(play, lengths, strict=True):
            stick_x.value, stick_y.value = x + 128, y + 128
            core.vecx_psg_io_wr(0xFF ^ buttons)
            core.vecx_emu(ctypes.c_long(cycles))
        return sum(lengths) / (time.process_time() - start) / 1e6

    return race


MAME_SCRIPT = """
local button = manager.machine.ioport.ports[":BUTTONS"]:field(1)
local began
emu.register_frame_done(function()
  local frame = manager.machine.time:as_double() * {rate}
  button:set_value(frame >= {press} and frame < {begin} and 1 or 0)
  if frame >= {begin} and not began then began = os.clock() end
  if frame >= {end} then print("seconds " .. os.clock() - began); io.stdout:flush(); os.exit(0) end
end)
"""


def mame(program: str, cartridge: bytes, bios: bytes) -> float:
    begin = BOOT_FRAMES + START_FRAMES
    times = {
        "rate": CLOCK / FRAME_CYCLES,
        "press": BOOT_FRAMES,
        "begin": begin,
        "end": begin + FRAMES,
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "vectrex").mkdir()
        (folder / "vectrex/exec_rom.bin").write_bytes(bios)
        (folder / "cart.bin").write_bytes(cartridge)
        (folder / "race.lua").write_text(MAME_SCRIPT.format(**times))
        options = "-noreadconfig -rompath . -video none -sound none -nothrottle -skip_gameinfo"
        options += " -seconds_to_run 200 -autoboot_script race.lua"
        output = subprocess.check_output(
            [program, "vectrex", *options.split(), *(["-cart", "cart.bin"] if cartridge else [])],
            cwd=folder,
            env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
            stderr=subprocess.DEVNULL,
            text=True,
        )
    return FRAMES * FRAME_CYCLES / float(output.split("seconds ")[-1]) / 1e6


def measure(
    cartridge: bytes,
    bios: bytes | None = None,
    vecx_library: Path | None = None,
    mame_program: str | None = None,
) -> dict[str, dict[str, float]]:
    """Millions of emulated cycles a CPU second, by program and emulator: the best round."""
    figures = {}
    programs = {"cartridge": cartridge} | ({"mine_storm": b""} if bios else {})
    bios = bios or boot_rom()
    for name, program in programs.items():
        play = solution() if program else mine_storm_player()
        races = {"ours": ours(program, bios, play, strict=False)}
        if program:
            races["ours_strict"] = ours(program, bios, play, strict=True)
        if vecx_library:
            races["vecx"] = vecx(vecx_library, program, bios, play)
        rounds = [{who: race() for who, race in races.items()} for _ in range(ROUNDS)]
        figures[name] = {who: max(speeds[who] for speeds in rounds) for who in races}
        if mame_program:
            figures[name]["mame"] = mame(mame_program, program, bios)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cartridge", type=Path)
    parser.add_argument("--bios", type=Path)
    parser.add_argument("--vecx", type=Path, metavar="LIBRARY")
    parser.add_argument("--mame", metavar="PROGRAM")
    options = parser.parse_args()
    bios = options.bios and options.bios.read_bytes()
    figures = measure(options.cartridge.read_bytes(), bios, options.vecx, options.mame)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
