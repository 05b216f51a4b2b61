"""Imports a project's own rules, from the text that their files had at one moment.

Each version of the rules becomes a package of its own, named after the hash of its texts. So two
games, or two versions of one, live side by side in a process, and a later edit on disk changes
neither. The project's folder is never put on `sys.path`, and no bytecode is written into it.

Python's own `random` is seeded while each file runs, so that a table made with it, such as a field
of stars, is the same in every process and in every cartridge.
"""

from __future__ import annotations

import hashlib
import random
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from pathlib import Path
from types import ModuleType

PREFIX = "hero_rules_"


@dataclass(frozen=True, eq=False)
class RuleFiles:
    """The Python of one game: a file, or the files of a package's folder."""

    path: Path
    texts: Mapping[Path, str]

    @cached_property
    def package(self) -> str:
        """The name under which they are imported."""
        return PREFIX + hashlib.sha256(repr(sorted(self.texts.items())).encode()).hexdigest()[:16]

    @cached_property
    def modules(self) -> dict[str, Path]:
        """The file of each module, by its full name. A package may lack its `__init__.py`."""
        alone = self.path in self.texts
        modules = {self.package: self.path / "__init__.py"}
        for file in sorted(self.texts):
            inner = file.relative_to(self.path.parent if alone else self.path).with_suffix("")
            parts = [re.sub(r"\W", "_", part) for part in inner.parts if part != "__init__"]
            modules[".".join([self.package, *parts])] = file
        return modules

    def load(self) -> list[ModuleType]:
        """Run every file, unless this version has been run already."""
        self.offer()
        return [import_module(name) for name in self.modules]

    def offer(self) -> None:
        """Let `import` and `pickle` find the modules, without running any yet."""
        OFFERED[self.package] = self
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)


OFFERED: dict[str, RuleFiles] = {}
"""All the rules that this process has been given, by their package."""


class _Loader(SourceLoader):
    def __init__(self, files: RuleFiles) -> None:
        self.files = files

    def get_filename(self, fullname: str) -> str:
        return str(self.files.modules[fullname])

    def exec_module(self, module: ModuleType) -> None:
        callers = random.getstate()
        random.seed(module.__name__.removeprefix(self.files.package))
        try:
            super().exec_module(module)
        finally:
            random.setstate(callers)

    def get_data(self, path: str) -> bytes:
        return self.files.texts.get(Path(path), "").encode()


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        files = OFFERED.get(fullname.partition(".")[0])
        if files is None or fullname not in files.modules:
            return None
        spec = spec_from_loader(fullname, _Loader(files))
        if spec and spec.submodule_search_locations:
            spec.submodule_search_locations = []  # so that nothing more is found on disk
        return spec


_FINDER = _Finder()
