"""Each command on a tiny input and on a large one: its CPU time, and its peak memory.

    python benchmarks/scaling.py [WORD]

It prints the table of docs/performance.md, or only the rows that hold WORD. The time is that of
all a command's processes, and the memory that of the largest.
"""

import os
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL

import host

SCRIPTS = {"tiny.yaml": "10 frames", "hour.yaml": "an hour"}
LEVELS = {"1": "level 1", "1-20": "all 20"}
CASES = {
    "trace {}": SCRIPTS,
    "trace {} --on rom": SCRIPTS,
    "diff {}": SCRIPTS,
    "diff {} --report page.html": {"tiny.yaml": "10 frames", "tuned.yaml": "500 retunings"},
    "diff --fuzz {}": {"10": "10 frames", "100000": "100,000"},
    "golden update {}": SCRIPTS,
    "golden check {}": SCRIPTS,
    "profile {}": SCRIPTS,
    "shot {} -o end.png": SCRIPTS,
    "shot hour.yaml --frame {} -o film.gif": {"10": "10 frames", "3000": "3,000"},
    "emulate hero.bin --headless --frames {}": {"10": "10 frames", str(host.HOUR): "an hour"},
    "check {}": LEVELS,
    "check {} --map map.png": LEVELS,
    "solve {} --json": LEVELS,
    "export src --levels {}": LEVELS,
    "view3d {} --png view.png": {"1": "level 1", "20": "level 20"},
    "sweep {}": {"gravity=1": "1 point", "gravity=0.5:1.5:0.1 thrust=2:4.6:0.2": "154"},
    "cc {} --run": {"tiny.c": "1 function", "large.c": "300"},
}
FUNCTION = """
int f{0}(int n) {{
    int i, sum = 0;
    for (i = 0; i < 8; i++)
        sum += table[i] > n ? table[i] - {0} : (n ^ i) << 1;
    return table[n & 7] = sum;
}}
"""


def write_inputs(project: Path) -> None:
    """Scripts, and C."""
    host.write_scripts(project)
    for name, count in ("tiny", 1), ("large", 300):
        functions = "".join(map(FUNCTION.format, range(count)))
        calls = "".join(f"n = f{number}(n) + f{number}(n + 1);\n" for number in range(count))
        main = f"int main(void) {{\nint n = 1;\n{calls}return n;\n}}\n"
        (project / f"{name}.c").write_text(f"int table[8];\n{functions}{main}")


def cost(project: Path, command: str) -> str:
    words = [*host.HERO, *command.split()]
    with subprocess.Popen(words, cwd=project, stdout=DEVNULL, stderr=DEVNULL) as run:
        _, status, used = os.wait4(run.pid, 0)
    assert not status, f"{command} failed"
    return f"{used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss >> 10} MB"


if __name__ == "__main__":
    print("| `hero` | Tiny | | Large | |\n|---|---|--:|---|--:|")
    with host.as_a_user() as folder:
        write_inputs(folder)
        for form, inputs in CASES.items():
            if "".join(sys.argv[1:]) in form:
                cost(folder, form.format(next(iter(inputs))))  # Python compiles its modules
                cells = [f"{name} | {cost(folder, form.format(w))}" for w, name in inputs.items()]
                print(f"| `{form.format('…')}` | {' | '.join(cells)} |", flush=True)
