"""Derived figures: what a tuning means in play, such as how long it takes to cross the screen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from hero_py.ruleset import Content, Tuning

Value = float | None
"""None stands for no end: the player never gets there, or the tank never runs dry."""


@dataclass(frozen=True)
class Figure:
    """One derived figure, and how to measure it."""

    name: str
    label: str
    unit: str
    measure: Callable[[Content, Tuning], Value]

    def show(self, value: Value) -> str:
        """A value with its unit."""
        return "no end" if value is None else f"{round(value, 2):g} {self.unit}"
