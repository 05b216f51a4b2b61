"""The rules' Python as text, and places in it."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Mapping
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hero_py.ruleset import KIT, Ruleset


class Step(Enum):
    """How far a step by line goes."""

    INTO = "to the very next line"
    OVER = "to the next line that is not in a function that this one calls"
    OUT = "to the caller"


class Call(NamedTuple):
    """A function that is running, and the line that it is at."""

    function: str
    file: str
    line: int
    variables: Mapping[str, str] = {}

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


class Sources:
    """The Python files of a game and of the kit, as they were imported, by their bare names."""

    def __init__(self, rules: Ruleset | None = None) -> None:
        self._rules = rules
        kit = {path.name: path for path in sorted(KIT.glob("[!_]*.py"))}
        self.paths: dict[str, Path] = {**rules.files, **kit, **rules.files} if rules else {}

    def text(self, name: str) -> str:
        return self._rules.text_of(self.paths[name]) if self._rules and name in self.paths else ""

    def may_call(self, caller: str, callee: str) -> bool:
        """Whether one function leads to another, judged by their bare names."""
        reached = [caller.rpartition(".")[2]]
        for name in reached:
            reached += self._callees[name] - set(reached)
        return callee.rpartition(".")[2] in reached

    @cached_property
    def _callees(self) -> defaultdict[str, set[str]]:
        """Any attribute that a function names counts, since it may be a property."""
        found: defaultdict[str, set[str]] = defaultdict(set)
        for name in self.paths:
            for function in ast.walk(ast.parse(self.text(name))):
                if isinstance(function, ast.FunctionDef):
                    for node in ast.walk(function):
                        if isinstance(node, ast.Attribute):
                            found[function.name].add(node.attr)
                        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                            found[function.name].add(node.func.id)
        return found
