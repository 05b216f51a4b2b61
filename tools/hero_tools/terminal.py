"""Speaking to the user of a command, apart from its result."""

import sys


def say(message: str) -> None:
    """Tell the user something on standard error."""
    print(message, file=sys.stderr, flush=True)
