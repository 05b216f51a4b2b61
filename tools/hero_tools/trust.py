"""Whose code may run. A project with `rules:` is a program, so its user is asked about it once.

The answer is remembered as one small file for each folder, outside the project.
"""

import hashlib
import os
import sys
from pathlib import Path

from hero_tools import filetypes
from hero_tools.errors import UsageError
from hero_tools.saving import save
from hero_tools.user_files import data_folder

VARIABLE = "HERO_TRUST"


def is_trusted(folder: Path) -> bool:
    """Whether a project's rules may run without asking."""
    return os.environ.get(VARIABLE) == "1" or _mark(folder).is_file()


def trust(folder: Path) -> None:
    """Remember that a project's rules may run."""
    save(_mark(folder), bytes(folder.resolve()) + b"\n", filetypes.OWN_FILE)


def question(folder: Path, rules: Path) -> str:
    """What to ask about a project. Its names are quoted, so they cannot drive the terminal."""
    return (
        f"The project {str(folder)!r} has rules of its own, in {rules.name!r}. They are a Python"
        " program, and can do all that you can on this computer."
    )


def refuse_untrusted(folder: Path, rules: Path) -> None:
    """The guard for where there is nobody to ask."""
    if not is_trusted(folder):
        raise UsageError(
            f"{question(folder, rules)} To allow them, run a hero command on the project in a"
            f" terminal and answer yes, or set {VARIABLE}=1."
        )


def ask_in_terminal(folder: Path, rules: Path) -> None:
    """The command line's guard."""
    if not is_trusted(folder) and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        prompt = f"{question(folder, rules)}\nRun them, now and from now on? [y/N] "
        print(prompt, end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
            raise UsageError("The project's rules were not run.")
        trust(folder)
    refuse_untrusted(folder, rules)


def _mark(folder: Path) -> Path:
    return data_folder() / "trusted" / hashlib.sha256(bytes(folder.resolve())).hexdigest()
