"""Each command on a tiny script and on an hour of play: its CPU time, and its peak memory.

python benchmarks/scaling.py [FRAMES]
"""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import host

from hero_py.content import Run, Script, dump_script
from hero_tools.lockstep.episodes import first_frames

HOUR = 180_000
COMMANDS = [
    "trace run.yaml",
    "trace run.yaml --on rom",
    "diff run.yaml",
    "golden update run.yaml",
    "golden check run.yaml",
    "profile run.yaml",
    "shot run.yaml -o end.png",
]


def cost(project: Path, command: str, frames: int) -> str:
    rng = Random(0)
    runs = iter(lambda: Run(rng.randint(1, 14), rng.randrange(64)), None)
    (project / "run.yaml").write_text(dump_script(Script(first_frames(runs, frames), 1)))
    with subprocess.Popen(
        [*host.HERO, *command.split()], cwd=project, stdout=subprocess.DEVNULL
    ) as run:
        _, status, used = os.wait4(run.pid, 0)
    assert not status, f"{command} failed"
    return f"{used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss >> 10} MB"


if __name__ == "__main__":
    lengths = 10, int(sys.argv[1]) if sys.argv[1:] else HOUR
    print("| `hero` | {} frames | {:,} frames |\n|---|--:|--:|".format(*lengths))
    with host.as_a_user() as folder:
        for words in COMMANDS:
            cost(folder, words, 1)  # Python compiles its modules
            print(
                f"| `{words}` | {' | '.join(cost(folder, words, n) for n in lengths)} |", flush=True
            )
