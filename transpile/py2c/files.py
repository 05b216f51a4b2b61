"""Definitions to files: a header and a source for each module, with only what is in use."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from transpile.py2c.catalogue import ARITHMETIC, Definition
from transpile.py2c.program import Program
from transpile.py2c.runtime import INTEGERS
from transpile.py2c.values import Block, Line, comment, flatten, identifiers

WIDTH = 100
_STRUCT = re.compile(r"\b(?:struct|union) (\w+) (\*?)")
_BREAKS = re.compile(r""""(?:\\.|[^"\\])*"|'.'|[({]|[)}]|[;,] | (?:&&|\|\||\?|:) """)


class Origin(NamedTuple):
    """Where a line of C comes from."""

    file: str
    line: int
    function: str


class Files:
    """The C files for some definitions, and for all that those use."""

    def __init__(self, program: Program, roots: Iterable[str], header: str) -> None:
        self.program, self.top = program, header.removesuffix(".h")
        self.texts = {"integers.h": INTEGERS}
        self.origins: dict[str, dict[int, Origin]] = {}
        self._foreign = {cls.__name__: file for cls, file in program.foreign.items()}
        self._foreign["page_in"] = "pages.h"
        self.uses: dict[str, set[str]] = {}
        self._reach(roots)
        modules: dict[str, list[str]] = {}
        for name, definition in program.definitions.items():
            if name in self.uses:
                modules.setdefault(definition.module, []).append(name)
        self._stems = self._name_files(modules)
        for module, names in modules.items():
            names.sort(key=lambda name: program.definitions[name].order)
            self._write(module, names)

    def _reach(self, roots: Iterable[str]) -> None:
        pending = list(roots)
        while pending:
            name = pending.pop()
            if name not in self.uses and (definition := self.program.definitions.get(name)):
                self.uses[name] = {*identifiers(definition.header + definition.source)}
                self.uses[name] |= definition.needs
                pending += self.uses[name]

    def _name_files(self, modules: Iterable[str]) -> dict[str, str]:
        stems = {"": self.top, ARITHMETIC: ARITHMETIC}
        files = [*self._foreign.values(), *self.program.reserved]
        taken = {*stems.values(), "integers", "main"}
        taken |= {file.rpartition(".")[0].lower() for file in files}
        for module in sorted(set(modules) - stems.keys()):
            stem = self.program.source(module).stem
            while stem.lower() in taken:
                stem = f"py_{stem}"
            stems[module] = stem
            taken.add(stem.lower())
        return stems

    def _includes(self, names: Iterable[str], module: str) -> set[str]:
        files = set()
        for name in names:
            definition = self.program.definitions.get(name)
            if definition and definition.module != module:
                files.add(f"{self._stems[definition.module]}.h")
            elif name in self._foreign:
                files.add(self._foreign[name])
        return files

    def _write(self, module: str, names: list[str]) -> None:
        stem = self._stems[module]
        definitions = [self.program.definitions[name] for name in names]
        title = comment(self._title(module))

        # A header includes what it holds by value; a struct that it only points at is declared.
        declared: Block = [entry for definition in definitions for entry in definition.header]
        code = re.sub(r"/\*.*?\*/", "", "\n".join(n.text for _, n in flatten(declared)), flags=re.S)
        structs = _STRUCT.findall(code)
        whole = [name for name, pointer in structs if not pointer]
        whole += [name for name in identifiers(declared) if name in self._foreign]
        includes = self._includes(whole, module)
        pointed = sorted({name for name, pointer in structs if pointer})
        guard = f"{stem.upper()}_{'H' if module else 'ENTRIES_H'}"
        header: list[Block] = [
            [*title, Line(f"#ifndef {guard}_"), Line(f"#define {guard}_")],
            [Line(f'#include "{file}"') for file in ["integers.h", *sorted(includes)]],
            [Line(f"struct {name};") for name in pointed],
            *_grouped(definitions),
            [Line("#endif")],
        ]
        self._file(f"{stem}.h", [(block, None) for block in header])

        if any(definition.source for definition in definitions):
            used = {name for each in names for name in self.uses[each]}
            files = [f"{stem}.h", *sorted(self._includes(used, module) - includes)]
            opening: Block = [*title, *(Line(f'#include "{file}"') for file in files)]
            self._file(f"{stem}.c", [(opening, None), *((d.source, d) for d in definitions)])

    def _title(self, module: str) -> str:
        if module in ("", ARITHMETIC):
            return "Python's built-in arithmetic." if module else "What the engine calls."
        source = self.program.source(module)
        doc = ast.get_docstring(source.tree)
        return f"{doc}\n\n" * bool(doc) + f"Translated from {Path(source.file).name}."

    def _file(self, name: str, parts: list[tuple[Block, Definition | None]]) -> None:
        rows: list[str] = []
        origins = {}
        for block, definition in parts:
            for depth, line in flatten(block):
                for row in _wrapped(line.text, depth):
                    rows.append(row)
                    if definition and line.origin:
                        file = self.program.source(definition.module).file
                        origins[len(rows)] = Origin(file, line.origin, definition.function)
            rows += [""] * bool(block)
        self.texts[name] = "\n".join(rows)
        if origins:
            self.origins[name] = origins


def _grouped(definitions: list[Definition]) -> Iterator[Block]:
    """A header's paragraphs: one for each struct, and one for each other section."""
    paragraph: Block = []
    for definition, after in zip(definitions, [*definitions[1:], None], strict=True):
        paragraph += definition.header
        section = definition.order[0]
        if section == 1 or not after or after.order[0] != section:
            yield paragraph
            paragraph = []


def _wrapped(text: str, depth: int) -> Iterator[str]:
    """A line, broken where it is least deep in brackets."""
    indent = "    " * depth
    more = indent + " " * 8
    while len(indent + text) > WIDTH and not text.startswith(("/*", " *", "#")):
        level, best = 0, None
        for mark in _BREAKS.finditer(text):
            token = mark.group()
            level += (token in "({") - (token in ")}")
            end = mark.end() if token[0] in ";," else mark.start()
            if token[-1] == " " and WIDTH // 4 < len(indent) + end <= WIDTH:
                best = min(best or (99, 0, 0), (level, token[0] != ";", -end))
        if not best:
            break
        yield indent + text[: -best[2]].rstrip()
        text, indent = text[-best[2] :].lstrip(), more
    yield (indent + text).rstrip()
