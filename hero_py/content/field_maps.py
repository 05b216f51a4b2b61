"""A map of fields: which variables of a hand-written cartridge stand for which of the state's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hero_py.content.document import Document
from hero_py.content.forms import Fields, File, ListOf, Named
from hero_py.content.scalars import FileName, Schema, Text
from hero_py.content.scripts import Input, Run
from hero_py.ruleset import Ruleset

MOST_FILES = 100
MOST_FIELDS = 1024
"""RAM has no more bytes."""
MOST_BOOT_FRAMES = 20_000
FIRST_FRAME = (Run(1, 0),)
"""The least boot. It lets the cartridge set up its variables, which would otherwise undo ours."""


@dataclass(frozen=True)
class FieldMap:
    """A map as it is written. Its names have not yet been looked up."""

    sources: tuple[Path, ...]
    include: tuple[Path, ...]
    defines: Mapping[str, str]
    boot: tuple[Run, ...]
    fields: Fields
    """The C's name for each field. It can complain of one on its line."""


class BootInput(Input):
    """An input of a script, other than a change of tuning."""

    def parse(self, text: str, label: str) -> Run:
        if text.casefold().split()[0] == "set":
            raise ValueError("a hand-written cartridge cannot be tuned; `boot` holds only controls")
        run = super().parse(text, label)
        assert isinstance(run, Run)
        return run

    def schema(self) -> Schema:
        schema = super().schema()
        return schema | {"pattern": schema["pattern"].replace("|set .+=.+", "")}


def field_map_file(rules: Ruleset) -> File:
    """The form of a map of fields."""
    return File(
        "a map of fields",
        {
            "sources": ListOf(FileName(), "a source", MOST_FILES, least=1),
            "fields": Named(Text(), "field", MOST_FIELDS, least=1),
        },
        {
            "include": ListOf(FileName(), "a folder", MOST_FILES),
            "defines": Named(Text(), "macro", MOST_FILES),
            "boot": ListOf(BootInput(rules), "an input", MOST_BOOT_FRAMES),
        },
    )


def read_field_map(path: Path, rules: Ruleset) -> FieldMap:
    """Read a map of fields. Its paths are relative to it. Raises ContentError."""
    document = Document(path)
    fields = field_map_file(rules).open(document)
    sources, include = (
        tuple(path.parent / name for name in fields.get(key, ())) for key in ("sources", "include")
    )
    for source in sources:
        if not source.is_file():
            fields.complain("sources", f"there is no file {str(source)!r}")
    for folder in include:
        if not folder.is_dir():
            fields.complain("include", f"there is no folder {str(folder)!r}")
    boot = fields.get("boot") or FIRST_FRAME
    if (frames := sum(run.frames for run in boot)) > MOST_BOOT_FRAMES:
        fields.complain("boot", f"{frames:,} frames; the most is {MOST_BOOT_FRAMES:,}")
    document.finish()
    macros = fields.get("defines", {})
    defines = {macros.written(key): value for key, value in macros.items()}
    return FieldMap(sources, include, defines, boot, fields["fields"])
