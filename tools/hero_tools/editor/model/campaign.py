"""The list of levels in `game.yaml`. The demo and the stored solutions follow their levels."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from hero_py.content.editing import spelling
from hero_py.content.editing.splicing import rewrite
from hero_py.content.editing.tree import items, mapping, numeric, thawed
from hero_py.rules.atlas import MOST_LEVELS
from hero_tools.editor.model.workspace import BLANK, Draft, Location, Workspace
from hero_tools.errors import UsageError

FIRST_ROOM = "entrance"


def blank_level(name: str) -> str:
    """The text of a new level."""
    start = {"room": FIRST_ROOM, "x": 0, "y": 0}
    level = {"format": 1, "name": name, "start": start, "rooms": {FIRST_ROOM: {}}}
    return "\n".join([*spelling.block(level), ""])


class Campaign:
    """The levels, by index from 0."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.path = workspace.folder / "game.yaml"

    @property
    def levels(self) -> list[Path]:
        """Their files, in order."""
        return [self._file(name) for name in items(self.workspace.data(self.path).get("levels"))]

    def name(self, level: Path) -> str:
        """What a level calls itself."""
        return str(self.workspace.data(level).get("name") or level.name)

    @property
    def demo(self) -> Path | None:
        """The level that the game plays by itself at the title screen."""
        number = numeric(self.workspace.data(self.path).get("demo"))
        return dict(enumerate(self.levels, 1)).get(int(number or 0))

    def solutions(self, level: Path) -> list[Path]:
        """A level's stored solutions, saved or not."""
        folder = self.workspace.folder / "solutions"
        known = [path for path in self.workspace.texts if path.parent == folder]
        paths = {*folder.glob(f"{glob.escape(level.stem)}.*.yaml"), *known}
        own = (path for path in paths if Path(path.stem).stem == level.stem)
        return sorted(path for path in own if self.workspace.data(path))

    def set_key(self, key: str, value: Any) -> None:
        """Set the game's `title` or its `demo`. None leaves the key out."""
        with self.workspace.editing(f"Set {key}") as draft:
            draft[self.path][key] = value
            if value is None:
                del draft[self.path][key]

    def add(self, name: str, original: Path | None = None) -> Path:
        """Put a new level at the end, in a file of its own: an empty one, or a copy of another."""
        slug = "-".join(re.findall("[a-z0-9]+", name.lower())) or "level"
        taken = {
            "editor",
            "outlines",
            "sounds",
            "sprites",
            "tuning",
            *(path.stem.casefold() for path in self.levels),
        }
        stems = (slug if n == 1 else f"{slug}-{n}" for n in count(1))
        files = (self.workspace.folder / f"{stem}.yaml" for stem in stems if stem not in taken)
        path = next(file for file in files if self.workspace.text(file) is None)
        with self.workspace.editing("Add level", Location(path)) as draft:
            draft.texts[path] = self._copy(original, name) if original else blank_level(name)
            self._append(draft, path)
        return path

    def enlist(self, path: Path) -> Path:
        """Put a level's file that already exists at the end."""
        path = path.resolve()
        if path in self.levels:
            raise UsageError(f"{path.name} is in the game already")
        if "rooms" not in self.workspace.data(path):
            raise UsageError(f"{path.name} is not a level: it has no rooms")
        with self.workspace.editing("Add level", Location(path)) as draft:
            self._append(draft, path)
        return path

    def remove(self, indexes: Collection[int], delete: bool = False) -> None:
        """Take levels out of the game. With `delete` their files and their solutions go too."""
        if len(indexes) >= len(self.levels):
            raise UsageError("a game needs one level at least")
        levels = [self.levels[index] for index in indexes]
        label = "Remove level" + "s" * (len(levels) > 1)
        with self.workspace.editing(label, Location(levels[0])) as draft:
            self._list(draft, [n for at, n in enumerate(self._names(draft)) if at not in indexes])
            for level in levels if delete else ():
                draft.texts |= dict.fromkeys(self.solutions(level))
                # game.yaml can name any file. One that is not a level of this folder is not ours.
                if level.is_relative_to(self.workspace.folder) and self.workspace.data(
                    level, "rooms"
                ):
                    draft.texts[level] = None

    def move(self, index: int, to: int) -> None:
        """Give a level another place in the order."""
        order = list(range(len(self.levels)))
        order.insert(to, order.pop(index))
        self.reorder(order, self.levels[index])

    def reorder(self, order: Sequence[int], moved: Path) -> None:
        """Put the levels in a new order, given as their present indexes."""
        with self.workspace.editing("Move level", Location(moved)) as draft:
            names = self._names(draft)
            self._list(draft, [names[index] for index in order])

    def _copy(self, original: Path, name: str) -> str:
        data = {**thawed(mapping(self.workspace.tree(original).value)), "name": name}
        return rewrite(self.workspace.text(original) or BLANK, data, original)

    def _append(self, draft: Draft, path: Path) -> None:
        if len(self.levels) >= MOST_LEVELS:
            raise UsageError(f"a game has at most {MOST_LEVELS} levels")
        self._list(draft, [*self._names(draft), _relative(path, self.workspace.folder)])

    def _names(self, draft: Draft) -> list[Any]:
        return list(items(draft[self.path].get("levels")))

    def _file(self, name: Any) -> Path:
        return _resolved(self.workspace.folder, str(name))

    def _list(self, draft: Draft, names: list[Any]) -> None:
        game, after = draft[self.path], [self._file(name) for name in names]
        game["levels"] = names
        demo, folder = numeric(game.get("demo")), self.workspace.folder / "solutions"
        for old, level in enumerate(self.levels, 1):
            new = after.index(level) + 1 if level in after else None
            if new == old:
                continue
            if demo == old and new:
                game["demo"] = new
            elif demo == old:
                del game["demo"]
            for script in self.solutions(level):
                if numeric(self.workspace.data(script).get("level")) == old:
                    draft[script]["level"] = new or _relative(level, folder)


@cache
def _resolved(folder: Path, name: str) -> Path:
    return Path(os.path.realpath(folder / name.replace("\\", "/").replace("\0", "")))


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()
