"""How the translator says no, and goes on, so that one run reports all that it cannot take.

Whatever finds a construct outside the subset raises `Unsupported`. The nearest caller that knows
the place in the source writes that down, and raises `Refused` to give up the statement. Locals that
the statement would have set raise `Refused` when they are read, so that one fault is told once.
"""

from collections.abc import Iterable
from pathlib import Path

from transpile.errors import SourceError


class Refused(Exception):
    """Gives up a statement for a reason that has already been written down."""


class Refusals(SourceError):
    """All the refusals of a translation, in the order of the source. It stands for the first."""

    def __init__(self, errors: Iterable[SourceError]) -> None:
        distinct = {(e.file, e.line, e.column, e.cause): e for e in errors}
        self.errors = [distinct[place] for place in sorted(distinct)]
        super().__init__(*self.errors[0].args)
        self.args = (self.errors,)

    def __str__(self) -> str:
        return "\n".join(map(_from_here, self.errors))


def _from_here(error: SourceError) -> str:
    """An error's text, with its file named from the current folder if it lies in that."""
    file = Path(error.file)
    file = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
    return str(SourceError(error.cause, str(file), *error.args[2:]))
