"""Definitions to files: a header and a source for each Python module, with only what is in use.

Use is found by following the names in each definition's tree, from the entry points on. The same
names say which headers a file must include.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from pycparser import c_ast

from transpile.py2c.c import printer, runtime, tree
from transpile.py2c.c.tree import Block, Comment, Directive


class Section(IntEnum):
    """The parts of a file, in order."""

    MACROS = 0
    STRUCTS = 1
    DATA = 2
    FUNCTIONS = 3


class Unit(NamedTuple):
    """What one header and one source are made from."""

    stem: str
    """The name that the two files would like to have."""
    title: str
    python_file: str = ""


RUNTIME = Unit("arithmetic", "Python's built-in arithmetic, and the methods of its lists.")


@dataclass(slots=True)
class Definition:
    """A name's share of its unit's header and source."""

    unit: Unit
    section: Section
    position: int
    """Its place within the section."""
    header: Block = field(default_factory=list)
    source: Block = field(default_factory=list)
    needs: set[str] = field(default_factory=set)
    """Structs that must be complete, and foreign types, though the trees need not name them."""
    function: str = ""
    """The Python function that it is."""


class Origin(NamedTuple):
    """Where a line of C comes from."""

    file: str
    line: int
    function: str


class Files:
    """The C files for some definitions, and for all that those use."""

    def __init__(
        self,
        definitions: Mapping[str, Definition],
        roots: Iterable[str],
        top: Unit,
        foreign: Mapping[str, str],
        reserved: Iterable[str],
    ) -> None:
        """`top` holds the entry points, and `foreign` gives the header of each foreign type."""
        self.texts = {"integers.h": runtime.INTEGERS}
        self.origins: dict[str, dict[int, Origin]] = {}
        self.uses: dict[str, set[str]] = {}
        """Each definition that is in use, with the names that it mentions."""
        self._definitions, self._foreign, self._top = dict(definitions), foreign, top
        self._reach(roots)
        units: dict[Unit, list[str]] = {}
        for name, definition in self._definitions.items():
            if name in self.uses:
                units.setdefault(definition.unit, []).append(name)
        self._stems = self._name_files(units, [*foreign.values(), *reserved])
        for unit, names in units.items():
            names.sort(key=lambda n: (self._definitions[n].section, self._definitions[n].position))
            self._write(unit, names)

    def _reach(self, roots: Iterable[str]) -> None:
        pending = list(roots)
        while pending:
            name = pending.pop()
            if name in runtime.ROUTINES and name not in self._definitions:
                source, position = runtime.routine(name), list(runtime.ROUTINES).index(name)
                self._definitions[name] = Definition(
                    RUNTIME, Section.FUNCTIONS, position, [source[-1].decl], list(source)
                )
            if name not in self.uses and (definition := self._definitions.get(name)):
                mentioned = tree.names(definition.header + definition.source)
                self.uses[name] = mentioned | definition.needs
                pending += self.uses[name]

    def _name_files(self, units: Iterable[Unit], reserved: Iterable[str]) -> dict[Unit, str]:
        stems = {unit: unit.stem for unit in (self._top, RUNTIME)}
        taken = {*stems.values(), "integers", "main"}
        taken |= {file.rpartition(".")[0].lower() for file in reserved}
        for unit in sorted(set(units) - stems.keys()):
            stem = unit.stem
            while stem.lower() in taken:
                stem = f"py_{stem}"
            stems[unit] = stem
            taken.add(stem.lower())
        return stems

    def _includes(self, names: Iterable[str], unit: Unit) -> set[str]:
        files = set()
        for name in names:
            definition = self._definitions.get(name)
            if definition and definition.unit != unit:
                files.add(f"{self._stems[definition.unit]}.h")
            elif name in self._foreign:
                files.add(self._foreign[name])
        return files

    def _write(self, unit: Unit, names: list[str]) -> None:
        stem, title = self._stems[unit], Comment(unit.title)
        definitions = [self._definitions[name] for name in names]

        # A header includes what it holds by value. A struct that it only points at is declared.
        declared = [node for definition in definitions for node in definition.header]
        held, pointed_at = _structs(declared)
        includes = self._includes(held | (tree.names(declared) & self._foreign.keys()), unit)
        guard = f"{stem.upper()}_{'ENTRIES_H' if unit == self._top else 'H'}_"
        header: list[Block] = [
            [title, Directive(f"#ifndef {guard}"), Directive(f"#define {guard}")],
            _including(["integers.h", *sorted(includes)]),
            [tree.struct(name, None) for name in sorted(pointed_at)],
            *_paragraphs(definitions),
            [Directive("#endif")],
        ]
        self._file(f"{stem}.h", [(block, None) for block in header])

        if any(definition.source for definition in definitions):
            used = {name for each in names for name in self.uses[each]}
            files = [f"{stem}.h", *sorted(self._includes(used, unit) - includes)]
            opening = [title, *_including(files)]
            self._file(f"{stem}.c", [(opening, None), *((d.source, d) for d in definitions)])

    def _file(self, name: str, parts: list[tuple[Block, Definition | None]]) -> None:
        lines: list[str] = []
        origins = {}
        for block, definition in parts:
            for row in printer.rows(block):
                lines.append(row.text)
                if definition and row.line:
                    file = definition.unit.python_file
                    origins[len(lines)] = Origin(file, row.line, definition.function)
            lines += [""] * bool(block)
        self.texts[name] = "\n".join(lines)
        if origins:
            self.origins[name] = origins


def _including(files: Iterable[str]) -> Block:
    return [Directive(f'#include "{file}"') for file in files]


def _structs(declarations: Block) -> tuple[set[str], set[str]]:
    """The structs that some declarations hold by value, and those that they point at."""
    held, pointed_at = set[str](), set[str]()
    for node in tree.walk(declarations):
        inner = getattr(node, "type", None)
        if isinstance(inner, c_ast.TypeDecl) and not isinstance(inner.type, c_ast.IdentifierType):
            (pointed_at if isinstance(node, c_ast.PtrDecl) else held).add(inner.type.name)
    return held, pointed_at


def _paragraphs(definitions: list[Definition]) -> Iterator[Block]:
    """A header's paragraphs: one for each struct, and one for each other section."""
    paragraph: Block = []
    for definition, after in zip(definitions, [*definitions[1:], None], strict=True):
        paragraph += definition.header
        section = definition.section
        if section is Section.STRUCTS or not after or after.section is not section:
            yield paragraph
            paragraph = []
