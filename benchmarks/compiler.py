"""Our compiler beside CMOC -O2: the cycles and bytes of each program in `programs/`.

    python benchmarks/compiler.py PATH/TO/cmoc [FILE.c ...]

Both run on the same emulated CPU and must give the same result. Cycles are those of `main`. Bytes
are code, with the library routines that it calls and without start-up. lwasm and lwlink must be
beside cmoc or on the PATH.
"""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from hero_tools.bare import Outcome, build
from vectrex import Bare

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.c"))


@dataclass(frozen=True)
class Comparison:
    name: str
    ours: Outcome
    cmoc: Outcome

    @property
    def speed(self) -> float:
        return self.cmoc.cycles / self.ours.cycles

    @property
    def size(self) -> float:
        return self.ours.code_bytes / self.cmoc.code_bytes


def run_cmoc(cmoc: Path, source: Path) -> Outcome:
    with TemporaryDirectory() as name:
        folder = Path(name)
        options = ["-O2", "-w", "--void-target", "--no-relocate", "--org=100", "--data=8000"]
        output = ["--srec", "-i", f"--intdir={folder}", "-o", folder / "program.srec"]
        path = os.pathsep.join((str(cmoc.resolve().parent), os.environ["PATH"]))
        subprocess.run(
            [cmoc, *options, *output, source], check=True, env=os.environ | {"PATH": path}
        )
        records, link_map = ((folder / f"program.{end}").read_text() for end in ("srec", "map"))
    cpu = Bare()
    for address, data in re.findall(r"^S1..(....)(.*)..$", records, re.MULTILINE):
        cpu.write(int(address, 16), bytes.fromhex(data))
    symbols = {name: int(at, 16) for name, at in re.findall(r"Symbol: (\S+) .* = (\w+)", link_map)}
    cpu.call(symbols["INITGL"])
    cycles = cpu.call(symbols["_main"])
    lengths = re.findall(r"Section: code \((?!crt\.).* length (\w+)", link_map)
    result = int.from_bytes(cpu.registers.d.to_bytes(2), signed=True)
    return Outcome(result, cycles, sum(int(length, 16) for length in lengths))


def compare(cmoc: Path, programs: Sequence[Path] = PROGRAMS) -> list[Comparison]:
    found = [Comparison(each.stem, build([each]).run(), run_cmoc(cmoc, each)) for each in programs]
    if wrong := [each.name for each in found if each.ours.result != each.cmoc.result]:
        raise SystemExit(f"the compilers disagree on {', '.join(wrong)}")
    return found


def figures(cmoc: Path, programs: Sequence[Path] = PROGRAMS) -> dict[str, float]:
    """By geometric mean: how many times as fast our code is, and what fraction of the size."""
    return _means(compare(cmoc, programs))


def _means(found: list[Comparison]) -> dict[str, float]:
    return {
        "speed": geometric_mean(each.speed for each in found),
        "size": geometric_mean(each.size for each in found),
    }


def main() -> None:
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    cmoc, *programs = map(Path, sys.argv[1:])
    found = compare(cmoc, programs or PROGRAMS)
    print(f"{'':14}{'cycles':>9}{'CMOC':>9}{'speed':>7}{'bytes':>7}{'CMOC':>6}{'size':>6}")
    for each in found:
        cycles = f"{each.ours.cycles:9}{each.cmoc.cycles:9}{each.speed:7.2f}"
        print(
            f"{each.name:14}{cycles}{each.ours.code_bytes:7}{each.cmoc.code_bytes:6}{each.size:6.2f}"
        )
    print("{:32}{speed:7.2f}{size:19.2f}".format("geometric mean", **_means(found)))


if __name__ == "__main__":
    main()
