"""The sprites and the sounds that a game's rules declare, and what its files say of each.

A game of caves that leaves one out gets the shipped one. So that is what the editor shows, and the
first edit copies it into the project's file.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from hero_py.content import SHIPPED, ContentError, Problem
from hero_py.content.caves.art import read_art
from hero_py.content.caves.project import cues_of, shipped_sounds
from hero_py.content.document import Document, Rejected, read_text
from hero_py.content.editing import spelling
from hero_py.content.editing.tree import branch, mapping, parse, thawed
from hero_py.content.scalars import Form, T
from hero_py.content.sounds import read_cues, read_sounds
from hero_py.content.sprites import read_sprites
from hero_py.ruleset import CaveRuleset, Ruleset
from hero_tools.editor.model.workspace import BLANK, Draft, Workspace


class Section:
    """`sprites` or `sounds`, which is both the name of a file and its main key."""

    def __init__(self, workspace: Workspace, key: str) -> None:
        self.workspace, self.key, self.path = workspace, key, workspace.folder / f"{key}.yaml"

    def names(self) -> list[str]:
        """Those in the file, and then the others that the rules declare."""
        rules, declared = self.workspace.rules, []
        if self.workspace.caves and isinstance(rules, CaveRuleset):
            sprites = [
                *(each.name for each in fields(rules["atlas.Sprites"])),
                *self.workspace.kinds,
            ]
            declared = sprites if self.key == "sprites" else cues_of(rules)
        elif self.key in rules.parts:
            declared = [each.name for each in fields(rules.parts[self.key])]
        return list(dict.fromkeys([*self.workspace.data(self.path, self.key), *declared]))

    def entry(self, name: str) -> dict[str, Any]:
        """What is written of one, not to be changed."""
        own = self.workspace.data(self.path, self.key)
        return mapping(own if name in own or not self.workspace.caves else _shipped(self.key), name)

    def drafted(self, draft: Draft, name: str) -> dict[str, Any]:
        """The entry of one, to change."""
        entries = branch(draft[self.path], self.key)
        entries[name] = mapping(entries, name) or thawed(self.entry(name))
        return branch(entries, name)

    def problems(self) -> tuple[Problem, ...]:
        """What the loader finds wrong with the file."""
        workspace = self.workspace
        try:
            return _problems(self.path, workspace.text(self.path), workspace.rules, workspace.caves)
        except ContentError as error:
            return error.problems


@cache
def _shipped(key: str) -> dict[str, Any]:
    path = SHIPPED / f"{key}.yaml"
    return mapping(parse(read_text(path), path).value, key)


@lru_cache(maxsize=4)
def _problems(path: Path, text: str | None, rules: Ruleset, caves: bool) -> tuple[Problem, ...]:
    try:
        if caves and isinstance(rules, CaveRuleset):
            if path.stem == "sprites":
                read_art(Document(path, text), rules)
            else:
                read_cues(Document(path, text), cues_of(rules), shipped_sounds())
        elif path.stem in rules.parts:
            read = read_sprites if path.stem == "sprites" else read_sounds
            read(rules.parts[path.stem], Document(path, text or BLANK))
    except ContentError as error:
        return error.problems
    return ()


def built(form: Form[T], data: dict[str, Any], name: str) -> T | None:
    """What the loader makes of one entry, if it can."""
    with suppress(ContentError, Rejected):
        document = Document(Path(name), spelling.flow(data))
        value = form.read(document.root, document, name)
        document.finish()
        return value
    return None
