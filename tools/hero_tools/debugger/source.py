"""The rules' Python as text, and places in it."""

from __future__ import annotations

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hero_py.ruleset import KIT, Ruleset


class StepMode(Enum):
    """How far a step by line goes."""

    INTO = "to the very next line"
    OVER = "to the next line that is not in a function that this one calls"
    OUT = "to the caller"


class Call(NamedTuple):
    """A function that is running, and the line that it is at."""

    function: str
    file: str
    line: int
    variables: tuple[tuple[str, str], ...] = ()
    """Each one's name and value. Only Python knows them."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


class Sources:
    """The Python files of a game and of the kit, as they were imported, by their bare names."""

    def __init__(self, rules: Ruleset | None = None) -> None:
        self._rules = rules
        kit = {path.name: path for path in sorted(KIT.glob("[!_]*.py"))}
        self.paths: dict[str, Path] = {}
        """The file of the game's own class comes first."""
        if rules:
            main = Path(inspect.getfile(rules.game))
            self.paths = {main.name: main, **rules.files, **kit, **rules.files}

    def text(self, name: str) -> str:
        return self._rules.text_of(self.paths[name]) if self._rules and name in self.paths else ""

    def may_call(self, caller: str, callee: str) -> bool:
        """Whether one function leads to another, judged by their bare names."""
        reached = [_bare(callee)]
        for name in reached:
            reached += {_bare(site.function) for site in self._sites[name]} - set(reached)
        return _bare(caller) in reached

    def with_inlined(self, calls: Iterable[Call]) -> list[Call]:
        """Some calls, with those between them filled in wherever the source allows only one."""
        game = self._rules.game.__name__ if self._rules else ""
        whole: list[Call] = []
        for call in calls:
            chain, outer = [call], whole[-1].function if whole else ""
            while chain[0].function not in (f"{game}.step", f"{game}.draw"):
                sites = self._sites[_bare(chain[0].function)]
                sites = {site for site in sites if not outer or self.may_call(outer, site.function)}
                if len(sites) != 1 or (site := sites.pop()).function == outer or site in chain:
                    break
                chain.insert(0, site)
            whole += chain
        return whole

    @cached_property
    def _sites(self) -> defaultdict[str, set[Call]]:
        """Where each name may be called from. Any attribute counts, since it may be a property."""
        found: defaultdict[str, set[Call]] = defaultdict(set)
        for file in self.paths:
            for function, tree in _functions(ast.parse(self.text(file))):
                for node in ast.walk(tree):
                    if isinstance(node, ast.Attribute):
                        found[node.attr].add(Call(function, file, node.lineno))
                    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                        found[node.func.id].add(Call(function, file, node.lineno))
        return found


def _bare(function: str) -> str:
    return function.rpartition(".")[2]


def _functions(scope: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[tuple[str, ast.AST]]:
    for node in scope.body:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node, f"{prefix}{node.name}.")
