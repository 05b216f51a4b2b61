"""How good lockstep is at finding bugs: it plants them in the generated C, one at a time.

    python benchmarks/faults.py [--count 30] [--seed 0] [--fuzz 200000]

A fault is one token of an export, changed at random: a number by one, an operator to its nearest
kin, a constant or a field to another that the file uses. One that does not build, or that gives
the same ROM, is drawn again. Lockstep then runs every solution, and after them the scripts of
`hero diff --fuzz`. A survivor must be read by hand, since it may change no behaviour.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hero_py.content import Project, load_project
from hero_py.ruleset import cave_rules
from hero_tools.cartridge import build, calibration_for
from hero_tools.cartridge.code import Code, edited_code, game_code
from hero_tools.cartridge.export import sources, write_sources
from hero_tools.cartridge.translating import translation
from hero_tools.lockstep import LockstepOptions, lockstep
from hero_tools.lockstep.fuzz import BATCH, FuzzPlan
from hero_tools.playback import Playback
from hero_tools.selection import load_scripts
from hero_tools.workers import run_jobs
from transpile.errors import SourceError
from vectrex import EmulationError

PAIRS = ["+ -", "< <=", "> >=", "== !=", "&& ||", "& |", "<< >>", "+= -=", "&= |=", "++ --", "! "]
KIN = {a: b for pair in PAIRS for a, b in (pair.split(" "), pair.split(" ")[::-1])}
TOKEN = re.compile(
    r"""/\*.*?\*/ | ^\#[^\n]* | "[^"]*" | '[^']*' | -> | <<= | >>=
    | (?P<number> 0x\w+ | \d+ )
    | (?P<constant> [A-Z][A-Z_0-9]+\b )
    | (?P<field> (?<=\.)\w+ | (?<=->)\w+ )
    | (?P<operator> [-+&|<>=!]= | \+\+ | -- | && | \|\| | << | >> | [-+&|<>!] )
    | \w+""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


class Fault(NamedTuple):
    """A C file with one token changed."""

    file: str
    text: str
    description: str


def random_faults(rng: Random, share: slice) -> Iterator[Fault]:
    """Faults in a share of the tokens. Each trial has its own, so that no two are the same."""
    files = {
        name: text for name, text in translation(cave_rules()).files.items() if name.endswith(".c")
    }
    tokens = [(name, t) for name in files for t in TOKEN.finditer(files[name]) if t.lastgroup]
    while True:
        file, token = rng.choice(tokens[share])
        if token.lastgroup == "number":
            new = str(abs(int(token[0], 0) + rng.choice((-1, 1))))
        elif token.lastgroup == "operator":
            new = KIN[token[0]]
        else:
            new = rng.choice(
                [t[0] for f, t in tokens if (f, t.lastgroup) == (file, token.lastgroup)]
            )
        before, after = files[file][: token.start()], files[file][token.end() :]
        *above, start = before.split("\n")
        line = f"{start}[{token[0]} => {new}]{after.splitlines()[0]}".strip()
        yield Fault(file, before + new + after, f"{file}:{len(above) + 1}: {line}")


def plant(project: Project, rng: Random, share: slice) -> tuple[Fault, Code]:
    """The first random fault that gives another ROM."""
    export = sources(project, calibration_for(), range(1, len(project.levels) + 1))
    sound = build(project.content()).rom
    for fault in random_faults(rng, share):
        with TemporaryDirectory() as folder:
            write_sources(export | {fault.file: fault.text}, Path(folder))
            try:
                code = edited_code(Path(folder), cave_rules())
                if build(project.content(), code=code).rom != sound:
                    break
            except SourceError:
                continue
    return fault, code


def trial(job: tuple[str, slice, int]) -> tuple[str, str]:
    """Plant a fault, and say what caught it."""
    seed, share, frames = job
    project = load_project()
    fault, code = plant(project, Random(seed), share)
    batches = (
        FuzzPlan().scripts(project, f"0.{first}", BATCH) for first in range(0, frames, BATCH)
    )
    stages = {
        "solutions": load_scripts(None, project),
        "fuzzing": (script for batch in batches for script in batch),
    }
    for stage, scripts in stages.items():
        done = 0
        for script in scripts:
            playback = Playback(project, script)
            try:
                outcome = lockstep(playback, LockstepOptions(build(playback.content, code=code)))
            except EmulationError:
                return stage, f"{fault.description}  (a crash)"
            done += outcome.frames
            if outcome.difference:
                return stage, f"{fault.description}  ({outcome.difference.field}, frame {done:,})"
    return "survived", fault.description


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--count", type=int, default=30, choices=range(1, 101), metavar="1-100")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fuzz", type=int, default=200_000, metavar="FRAMES")
    options = parser.parse_args()
    count = options.count
    game_code(cave_rules())  # once here, not once in each worker
    jobs = [(f"{options.seed}.{n}", slice(n, None, count), options.fuzz) for n in range(count)]
    tally: Counter[str] = Counter()
    for stage, description in run_jobs(trial, jobs, "Planting"):
        tally[stage] += 1
        print(f"{stage:10}{description}", flush=True)
    print(
        f"Caught by the solutions: {tally['solutions']}; by fuzzing: {tally['fuzzing']}.", end=" "
    )
    print(f"Survived: {tally['survived']}.")


if __name__ == "__main__":
    main()
