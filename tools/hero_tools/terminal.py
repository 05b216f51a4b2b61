"""Speaking to the user of a command, in messages and in tables."""

import sys
from collections.abc import Iterable


def say(message: str) -> None:
    """Tell the user something on standard error."""
    print(message, file=sys.stderr, flush=True)


def table(heading: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    """Rows of a name and some numbers, in columns."""
    lines = [heading, *((f"  {name}", *(f"{n:,}" for n in numbers)) for name, *numbers in rows)]
    return "\n".join(f"{name:44}" + "".join(f"{n:>12}" for n in rest) for name, *rest in lines)
