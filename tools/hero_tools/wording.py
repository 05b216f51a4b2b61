"""Counts and lists as the commands print them."""

from collections.abc import Collection, Sequence

MOST_LISTED = 8


def counted(number: int, noun: str) -> str:
    """`1 room` or `2,000 rooms`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(items: Sequence[object]) -> str:
    """The first few of some items, and how many more there are."""
    more = len(items) - MOST_LISTED
    return ", ".join(map(str, items[:MOST_LISTED])) + (f" and {more} more" if more > 0 else "")


def printable(text: str) -> str:
    """A stranger's text as one line that can neither steer a terminal nor turn a line round."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def aligned(rows: Sequence[Sequence[str]], left: Collection[int] = ()) -> str:
    """A table. Its columns are set to the right, but for those whose indexes are in `left`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    forms = [f"{'<' if index in left else '>'}{width}" for index, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, forms)).rstrip() for row in rows)


def skipped_lines(skipped: Sequence[str]) -> list[str]:
    """What a check left out, a line each."""
    return [f"Skipped {each}." for each in skipped]
