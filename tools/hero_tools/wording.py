"""Counts and lists as the commands print them."""

from collections.abc import Sequence

MOST_LISTED = 8


def counted(number: int, noun: str) -> str:
    """`1 room` or `2,000 rooms`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(items: Sequence[object]) -> str:
    """The first few of some items, and how many more there are."""
    more = len(items) - MOST_LISTED
    return ", ".join(map(str, items[:MOST_LISTED])) + (f" and {more} more" if more > 0 else "")


def skipped_lines(skipped: Sequence[str]) -> list[str]:
    """What a check left out, a line each."""
    return [f"Skipped {each}." for each in skipped]
