"""A project's texts as they are being edited, their history, and their files."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hero_py.content import SHIPPED, ContentError, load_rules
from hero_py.content.caves import Kind, kinds_of
from hero_py.content.editing.splicing import rewrite
from hero_py.content.editing.tree import BOM, Node, mapping, parse, thawed
from hero_py.content.own_rules import Guard, guarded, read_rules
from hero_py.content.problems import refusal
from hero_py.files import read_whole
from hero_py.ruleset import CaveRuleset, Ruleset, cave_rules
from hero_tools import filetypes
from hero_tools.errors import UsageError
from hero_tools.saving import save
from hero_tools.trust import refuse_untrusted

Texts = Mapping[Path, str | None]
"""None is a file that does not exist."""
BLANK = "format: 1\n"
INSTALLED = "That folder belongs to the installed kit, which the editor never changes."


def is_installed(path: Path) -> bool:
    """Whether a path lies in the shipped project, outside a checkout of the kit's source."""
    checkout = (SHIPPED.parent / "pyproject.toml").is_file() and SHIPPED.name == "levels"
    return path.resolve().is_relative_to(SHIPPED) and not checkout


class Location(NamedTuple):
    """Where an edit is made: a room of a level, or a frame of a sprite."""

    path: Path
    name: str = ""
    frame: int = 0


class Step(NamedTuple):
    """One edit, as undo knows it."""

    label: str
    before: Texts
    after: Texts
    location: Location | None
    theirs: bool = False
    """Whether it took in another program's change."""


class Conflict(Exception):
    """Another program has changed these files since they were read."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths


@dataclass
class Buffer:
    """A text, and what is known of its file. A BOM is the text's first letter."""

    text: str | None
    saved: str | None
    digest: str
    encoding: str = "utf-8"

    @classmethod
    def read(cls, path: Path) -> Buffer:
        try:
            data = read_whole(path)
        except (FileNotFoundError, NotADirectoryError):
            return cls(None, None, "")
        except (OSError, ValueError) as error:
            raise refusal(f"cannot read it: {getattr(error, 'strerror', error)}", path) from None
        encoding = json.detect_encoding(data).removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):
            encoding += "-le" if data[0] == 0xFF else "-be"
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            raise refusal("this is not Unicode text; save the file as UTF-8", path) from None
        return cls(text, text, hashlib.sha256(data).hexdigest(), encoding)


class Draft(dict[Path, Any]):
    """The data of each file that an edit touches. It is read when it is first asked for."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.texts: dict[Path, str | None] = {}
        """Whole files that the edit writes."""

    def __missing__(self, path: Path) -> Any:
        data = self[path] = thawed(mapping(self.workspace.tree(path).value))
        return data


class Workspace:
    """The one document. Each listener is called after each change of it."""

    def __init__(self, folder: Path, guard: Guard = refuse_untrusted) -> None:
        """`guard` decides whether the project's own rules may run."""
        self.folder = folder.resolve()
        self.files: dict[Path, Buffer] = {}
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.listeners: list[Callable[[], None]] = []
        self.contested: set[Path] = set()
        """The files whose text here leaves out what another program has written."""
        self._gesture: object = None
        self._trees: dict[Path, tuple[str, Node]] = {}
        self._guard = guard
        game = self.data(self.folder / "game.yaml")
        self.caves = "levels" in game or "rules" not in game
        """Whether it is a game of caves, which alone has levels."""
        self.rules: Ruleset = cave_rules()
        """The last version of the project's rules that loaded, or else the shipped ones."""
        self.rules_fault = ""
        """Why a later version did not."""
        self._rule_texts: object = None
        self._follow_rules()

    @property
    def unsaved(self) -> dict[Path, Buffer]:
        """The files that differ from what was last read or written."""
        return {path: file for path, file in self.files.items() if file.text != file.saved}

    @property
    def texts(self) -> dict[Path, str]:
        """What `load_project` must take in place of the files."""
        return {path: file.text for path, file in self.files.items() if file.text is not None}

    @property
    def kinds(self) -> Mapping[str, Kind]:
        """The kinds of thing that the rules declare."""
        return kinds_of(self.rules) if isinstance(self.rules, CaveRuleset) else {}

    def text(self, path: Path) -> str | None:
        """A file's present text. Raises ContentError if the file is there and cannot be read."""
        if path not in self.files:
            self.files[path] = Buffer.read(path)
        return self.files[path].text

    def tree(self, path: Path) -> Node:
        """A file's nodes. Raises ContentError unless it is YAML."""
        text = self.text(path) or BLANK
        if path not in self._trees or self._trees[path][0] != text:
            self._trees[path] = text, parse(text.removeprefix(BOM), path)
        return self._trees[path][1]

    def data(self, path: Path, *steps: str) -> dict[str, Any]:
        """A mapping in a file, not to be changed. It is empty if the file is broken."""
        try:
            return mapping(self.tree(path).value, *steps)
        except ContentError:
            return {}

    @contextmanager
    def editing(
        self, label: str, location: Location | None = None, gesture: object = None
    ) -> Iterator[Draft]:
        """Give files' data to change. The changes are one step, or none if any of them fails."""
        draft = Draft(self)
        yield draft
        texts = {path: rewrite(self.text(path) or BLANK, draft[path], path) for path in draft}
        self.change(label, texts | draft.texts, location, gesture)

    @contextmanager
    def rehearsing(self) -> Iterator[None]:
        """Within this, edits are made unheard. At its end they are all taken back."""
        kept = self.done, self.undone, self.listeners, self._gesture
        texts = {path: file.text for path, file in self.files.items()}
        self.done, self.undone, self.listeners, self._gesture = [*self.done], [], [], None
        try:
            yield
        finally:
            self.done, self.undone, self.listeners, self._gesture = kept
            for path, file in self.files.items():
                file.text = texts.get(path, file.saved)

    @contextmanager
    def combining(self, label: str, location: Location) -> Iterator[None]:
        """Make several edits as one step, or none if any of them fails."""
        with self.rehearsing():
            yield
            texts = {path: file.text for path, file in self.files.items()}
        self.change(label, texts, location)

    def change(
        self, label: str, texts: Texts, location: Location | None = None, gesture: object = None
    ) -> None:
        """Make one step. Steps in a row with the same `gesture`, as of a slider, become one."""
        after = {path: text for path, text in texts.items() if text != self.text(path)}
        if not after:
            return
        before = {path: self.text(path) for path in after}
        if gesture is not None and gesture == self._gesture:
            earlier = self.done.pop()
            before, after = {**before, **earlier.before}, {**earlier.after, **after}
        self._add(Step(label, before, after, location))
        self._become(after, gesture)

    def undo(self) -> Step | None:
        """Take back the last step, if there is one."""
        if not self.done:
            return None
        self.undone.append(step := self.done.pop())
        self.contested.update(step.before if step.theirs else ())
        self._become(step.before)
        return step

    def redo(self) -> Step | None:
        """Make again the step last undone, if there is one."""
        if not self.undone:
            return None
        self.done.append(step := self.undone.pop())
        self.contested.difference_update(step.after if step.theirs else ())
        self._become(step.after)
        return step

    def save(self, overwrite: bool = False) -> None:
        """Write what has changed. Raises Conflict, with nothing written, unless `overwrite`."""
        unsaved = self.unsaved
        for path in filter(is_installed, unsaved):
            raise refusal(INSTALLED, path)
        theirs = [path for path in unsaved if path in self.contested or self._changed_outside(path)]
        if theirs and not overwrite:
            raise Conflict(theirs)
        try:
            # So that a fault half way never leaves game.yaml naming a level that is not there.
            for path, file in sorted(
                unsaved.items(),
                key=lambda item: (item[1].text is None, item[0].name == "game.yaml"),
            ):
                if file.text is None:
                    path.unlink(missing_ok=True)
                    file.digest = ""
                else:
                    save(path, data := file.text.encode(file.encoding), filetypes.PROJECT_FILE)
                    file.digest = hashlib.sha256(data).hexdigest()
                file.saved = file.text
                self.contested.discard(path)
        finally:
            self._become({})

    def reload(self, paths: list[Path]) -> None:
        """Take these files as they are on disk. Undo brings back what the editor had."""
        fresh = {path: Buffer.read(path) for path in paths}
        for path, file in fresh.items():
            self.files[path] = Buffer(self.text(path), file.saved, file.digest, file.encoding)
        self.contested.difference_update(paths)
        before = {path: self.text(path) for path in paths}
        after = {path: file.text for path, file in fresh.items()}
        if before != after:
            names = ", ".join(path.name for path in paths)
            self._add(Step(f"Reload {names}", before, after, None, theirs=True))
        self._become(after)

    def follow_disk(self) -> list[Path]:
        """Reload the files that another program has changed, and that have no edits here."""
        unsaved = self.unsaved
        paths = [path for path in self.files if path not in unsaved and self._changed_outside(path)]
        with suppress(ContentError):  # It may be half written; the next look will tell.
            if paths:
                self.reload(paths)
            elif self._follow_rules():  # A Python file has been added.
                self._become({})
            return paths
        return []

    def _follow_rules(self) -> bool:
        """Load the project's rules again if their texts have changed, and say whether they have."""
        game, before = self.data(self.folder / "game.yaml"), self._rule_texts
        try:
            path = self.folder / str(game["rules"]) if "rules" in game else None
            files = read_rules(path, self.texts).texts if path else {}
            self._rule_texts = {file: self.text(file.resolve()) for file in files}
            if self._rule_texts != before and game:
                self.rules, self.rules_fault = self._load_rules(game), ""
        except (ContentError, UsageError) as error:
            self.rules_fault = str(error)
        return self._rule_texts != before

    def _load_rules(self, game: dict[str, Any]) -> Ruleset:
        """They are loaded by a bare `game.yaml`, so that a fault elsewhere in it does no harm."""
        if "rules" not in game:
            return cave_rules()
        bare = {"format": 1, "title": "A", "rules": game["rules"]}
        text = json.dumps(bare | ({"levels": ["any"]} if self.caves else {}))
        with guarded(self._guard):
            return load_rules(self.folder, {**self.texts, self.folder / "game.yaml": text})

    def _add(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()

    def _changed_outside(self, path: Path) -> bool:
        try:
            return Buffer.read(path).digest != self.files[path].digest
        except ContentError:
            return True

    def _become(self, texts: Texts, gesture: object = None) -> None:
        self._gesture = gesture
        for path, text in texts.items():
            self.files[path].text = text
        if any(path.suffix == ".py" or path.name == "game.yaml" for path in texts):
            self._follow_rules()
        for listener in self.listeners:
            listener()
