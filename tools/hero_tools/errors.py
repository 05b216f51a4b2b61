"""The errors that the tools raise."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hero_py.record import Field


class UsageError(Exception):
    """Bad input that lies in no file. The command line prints it and exits with status 2."""


class RangeError(Exception):
    """A bug in the rules: a field has left its declared range. The exit status is 1."""

    def __init__(self, frame: int, field: Field, value: int) -> None:
        super().__init__(frame, field, value)
        self.frame, self.field, self.value = frame, field, value

    def __str__(self) -> str:
        span = f"{self.field.allowed[0]} to {self.field.allowed[-1]}"
        return f"frame {self.frame}: {self.field.name} is {self.value}, outside its range of {span}"
