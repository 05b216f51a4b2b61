"""Our compiler beside CMOC -O2, on `programs/`, on `kernels/` and on the game's exported rules.

    python benchmarks/compiler.py PATH/TO/cmoc [FILE.c ...]

The programs are plain C. The kernels are game code with byte types and casts, as 6809 programmers
write it for CMOC. Do not tune the compiler to them: write new ones after an optimisation.

Both run on the same emulated CPU and must give the same results. Bytes are compiled code and the
library routines that it calls, without start-up or data. A program's cycles are those of `main`.
The game's are those spent in that code in a frame, on average, under seeded random controls.
lwasm and lwlink must be beside cmoc or on the PATH.
"""

import os
import random
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from hero_py import Game
from hero_py.content import load_project
from hero_py.ruleset import cave_rules
from hero_tools import bare
from hero_tools.bare import Outcome
from hero_tools.cartridge import Cartridge, RomGame, build, calibration_for
from hero_tools.cartridge.code import C_MODULE
from hero_tools.cartridge.export import sources, write_sources
from hero_tools.cartridge.symbols import load_cartridge
from hero_tools.hooks import hooks_for
from vectrex import Bare

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.c"))
KERNELS = sorted((Path(__file__).parent / "kernels").glob("*.c"))
LEVELS = range(1, 4)
FRAMES = 1500  # on each level


@dataclass(frozen=True)
class Comparison:
    name: str
    ours: Outcome
    cmoc: Outcome

    def __post_init__(self) -> None:
        if self.ours.result != self.cmoc.result:
            raise SystemExit(f"the compilers disagree on {self.name}")

    @property
    def speed(self) -> float:
        return self.cmoc.cycles / self.ours.cycles

    @property
    def size(self) -> float:
        return self.ours.code_bytes / self.cmoc.code_bytes

    def __str__(self) -> str:
        cycles = f"{self.ours.cycles:9}{self.cmoc.cycles:9}{self.speed:7.2f}"
        sizes = f"{self.ours.code_bytes:7}{self.cmoc.code_bytes:7}{self.size:6.2f}"
        return f"{self.name:14}{cycles}{sizes}"


def _run(cmoc: Path, *command: str | Path) -> None:
    path = os.pathsep.join((str(cmoc.resolve().parent), os.environ["PATH"]))
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PATH": path})


def _code(link_map: str, without: Sequence[str]) -> list[range]:
    """The addresses of each module's code, by lwlink's map."""
    found = re.findall(r"Section: code \((.*)\..*\) load at (\w+), length (\w+)", link_map)
    spans = [(int(at, 16), int(length, 16)) for name, at, length in found if name not in without]
    return [range(at, at + length) for at, length in spans]


def compare_program(cmoc: Path, source: Path) -> Comparison:
    with TemporaryDirectory() as name:
        folder = Path(name)
        options = ["-O2", "-w", "--void-target", "--no-relocate", "--org=100", "--data=8000"]
        output = ["--srec", "-i", f"--intdir={folder}", "-o", str(folder / "program.srec")]
        _run(cmoc, cmoc, *options, *output, source)
        records, link_map = ((folder / f"program.{end}").read_text() for end in ("srec", "map"))
    cpu = Bare()
    for address, data in re.findall(r"^S1..(....)(.*)..$", records, re.MULTILINE):
        cpu.write(int(address, 16), bytes.fromhex(data))
    symbols = {name: int(at, 16) for name, at in re.findall(r"Symbol: (\S+) .* = (\w+)", link_map)}
    cpu.call(symbols["INITGL"])
    cycles = cpu.call(symbols["_main"])
    result = int.from_bytes(cpu.registers.d.to_bytes(2), signed=True)
    theirs = Outcome(result, cycles, sum(map(len, _code(link_map, ["crt"]))))
    return Comparison(source.stem, bare.build([source]).run(), theirs)


def compare_game(cmoc: Path) -> Comparison:
    project = load_project()
    content = hooks_for(project).excerpt(LEVELS).content()

    def play(cartridge: Cartridge, code: list[range]) -> Outcome:
        rom, dice, states = RomGame(content, cartridge=cartridge), random.Random(1), []
        rom.emulator.start_profile()
        for level in LEVELS:
            (game := Game(content)).start(level)
            rom.restore(game.snapshot())
            for frame in range(FRAMES):
                if frame % 15 == 0:
                    controls = dice.choice((0, 1, 2, 4, 5, 6)) | dice.choice((0, 0, 0, 16))
                    controls |= 32 * (dice.random() < 0.02)
                rom.step(controls)
                states.append(rom.snapshot())
        profile = rom.emulator.stop_profile()
        cycles = sum(profile.get(address, 0) for part in code for address in part)
        return Outcome(hash(tuple(states)), cycles // len(states), sum(map(len, code)))

    with TemporaryDirectory() as name:
        folder = Path(name)
        write_sources(sources(project, calibration_for(), LEVELS), folder)
        _run(cmoc, "make", "-C", folder, f"CMOC={cmoc.resolve()}", "CFLAGS=-O2")
        by_hand = [path.stem for path in folder.glob("*.asm")]
        code = _code((folder / "hero.map").read_text(), by_hand)
        theirs = play(load_cartridge(folder / "hero.bin", cave_rules()), code)
    ours = build(content)
    end = ours.symbols["s_code"] + ours.symbols["l_code"]
    return Comparison(
        "the game", play(ours, [range(end - ours.sizes[C_MODULE]["code"], end)]), theirs
    )


def figures(cmoc: Path) -> dict[str, float]:
    """How many times as fast our code is, and what fraction of the size."""
    speed, size = _means([compare_program(cmoc, source) for source in PROGRAMS])
    kernels, game = [compare_program(cmoc, source) for source in KERNELS], compare_game(cmoc)
    found = {"speed": speed, "size": size, "game_speed": game.speed, "game_size": game.size}
    found["kernel_speed"], found["kernel_size"] = _means(kernels)
    return found | {"worst_kernel": min(each.speed for each in kernels)}


def _means(found: list[Comparison]) -> tuple[float, float]:
    return geometric_mean(c.speed for c in found), geometric_mean(c.size for c in found)


def main() -> None:
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    cmoc, *programs = map(Path, sys.argv[1:])
    print(f"{'':14}{'cycles':>9}{'CMOC':>9}{'speed':>7}{'bytes':>7}{'CMOC':>7}{'size':>6}")
    for group in [programs] if programs else (PROGRAMS, KERNELS):
        found = [compare_program(cmoc, source) for source in group]
        print(*found, "{:32}{:7.2f}{:20.2f}".format("geometric mean", *_means(found)), sep="\n")
    if not programs:
        print(compare_game(cmoc))


if __name__ == "__main__":
    main()
