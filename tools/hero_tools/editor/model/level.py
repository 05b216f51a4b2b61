"""A level's rooms and exits, read leniently: a level that the loader faults can still be mended."""

from __future__ import annotations

from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import Any

from hero_py.content import ContentError
from hero_py.content.caves.levels import WAYS
from hero_py.content.editing.tree import Key, branch, mapping, thawed, written
from hero_py.rules.atlas import MOST_ROOMS, NO_EXIT, Way
from hero_tools.caves.doors import opposite
from hero_tools.caves.layout import STEPS, Cell, grid
from hero_tools.editor.model import references
from hero_tools.editor.model.workspace import Draft, Location, Workspace
from hero_tools.errors import UsageError


class Level:
    """A level as it now is. Rooms go by their names, with the case folded."""

    def __init__(self, workspace: Workspace, path: Path) -> None:
        self.workspace, self.path = workspace, path
        self.data = workspace.data(path)
        self.rooms = list(mapping(self.data, "rooms"))

    @property
    def fault(self) -> str:
        """Why its file cannot be read as a level at all, if it cannot."""
        try:
            self.workspace.tree(self.path)
        except ContentError as error:
            _, line, cause = error.problems[-1]
            return f"Line {line}: {cause}" if line else cause
        missing = self.workspace.text(self.path) is None
        return "" if self.rooms else "There is no such file." if missing else "It has no rooms."

    @property
    def start_room(self) -> str:
        """The room that the start names, or else the first. Empty if there is no room."""
        return self._room(mapping(self.data, "start").get("room")) or next(iter(self.rooms), "")

    def title(self, room: str) -> str:
        """A room's name as it is written."""
        return written(self.rooms[self.rooms.index(room)]) if room in self.rooms else room

    def exits(self, room: str) -> dict[Way, str]:
        """Where a room's exits lead, of those that lead anywhere."""
        exits = mapping(self.data, "rooms", room, "exits")
        return {way: to for way in Way if (to := self._room(exits.get(WAYS[way])))}

    def cells(self) -> dict[str, Cell]:
        """Each room's column and row on the map."""
        if not self.rooms:
            return {}
        index = {name: at for at, name in enumerate(self.rooms)}
        exits = [
            [index[exits[way]] if way in exits else NO_EXIT for way in Way]
            for exits in map(self.exits, self.rooms)
        ]
        return dict(zip(self.rooms, grid(exits, index[self.start_room]), strict=True))

    def beside(self, room: str, way: Way) -> str | None:
        """The room that the map puts next to one, joined to it or not."""
        cells = self.cells()
        (column, row), (across, down) = cells[room], STEPS[way]
        return next((name for name in cells if cells[name] == (column + across, row + down)), None)

    def rename(self, name: str) -> None:
        """Give the level another name."""
        with self._editing("Rename level", "") as draft:
            draft[self.path]["name"] = named(name)

    def add_room(self, beside: str = "", way: Way = Way.DOWN) -> str:
        """Add an empty room, joined to another if one is given."""
        names = (f"room {number}" for number in count(len(self.rooms) + 1))
        name = next(name for name in names if name not in self.rooms)
        self._add(name, {}, beside, way)
        return name

    def duplicate_room(self, room: str) -> str:
        """Add a copy of a room, joined to none. The miner stays where he is."""
        names = (f"{self.title(room)} {number}" for number in count(2))
        name = Key(next(name for name in names if name.casefold() not in self.rooms))
        copy = mapping(self.data, "rooms", room)
        self._add(name, {key: thawed(copy[key]) for key in copy if key not in ("exits", "miner")})
        return name

    def remove_room(self, room: str) -> None:
        """Remove a room and the exits to it. If the start was there, it goes to another."""
        if len(self.rooms) == 1:
            raise UsageError("a level needs one room at least")
        with self._editing("Remove room", room) as draft:
            del draft[self.path]["rooms"][room]
            self._redirect(draft[self.path], room, None)
            references.move(draft, Location(self.path, room), None)

    def rename_room(self, room: str, name: str) -> str:
        """Rename a room, wherever it is named."""
        key = Key(named(name))
        if key != room and key in self.rooms:
            raise UsageError(f"there is a room called {name!r} already")
        with self._editing("Rename room", key) as draft:
            level = draft[self.path]
            level["rooms"] = {key if k == room else k: v for k, v in level["rooms"].items()}
            self._redirect(level, room, key.written)
            references.move(draft, Location(self.path, room), Location(self.path, key))
        return key

    def join(self, room: str, way: Way, to: str | None) -> None:
        """Make an exit and the way back, or with no room to lead to close both."""
        with self._editing("Join rooms" if to else "Part rooms", room) as draft:
            self._join(draft[self.path]["rooms"], room, way, to)

    def _add(self, name: str, room: dict[str, Any], beside: str = "", way: Way = Way.DOWN) -> None:
        if len(self.rooms) >= MOST_ROOMS:
            raise UsageError(f"a level has at most {MOST_ROOMS} rooms")
        with self._editing("Add room", name) as draft:
            rooms = branch(draft[self.path], "rooms")
            rooms[name] = room
            if beside:
                self._join(rooms, beside, way, name)

    def _editing(self, label: str, room: str) -> AbstractContextManager[Draft]:
        return self.workspace.editing(label, Location(self.path, room))

    def _room(self, name: Any) -> str | None:
        return str(name).casefold() if str(name).casefold() in self.rooms else None

    def _join(self, rooms: dict[str, Any], room: str, way: Way, to: str | None) -> None:
        for here, out in (room, way), (to, opposite(way)):
            old = self.exits(here).get(out) if here else None
            if old and self.exits(old).get(opposite(out)) == here:
                _set_exit(branch(rooms, old), opposite(out), None)
        _set_exit(branch(rooms, room), way, to and self.title(to))
        if to:
            _set_exit(branch(rooms, to), opposite(way), self.title(room))

    def _redirect(self, level: dict[str, Any], room: str, name: str | None) -> None:
        for other in map(mapping, level["rooms"].values()):
            for way in Way:
                if self._room(mapping(other, "exits").get(WAYS[way])) == room:
                    _set_exit(other, way, name)
        if self._room(mapping(level, "start").get("room")) == room:
            level["start"]["room"] = name or written(next(iter(level["rooms"])))


def named(name: str) -> str:
    """A name that the user has typed, fit to be a key."""
    if name.strip() in ("", "<<"):
        raise UsageError("it needs a name")
    return name.strip()


def _set_exit(room: dict[str, Any], way: Way, to: str | None) -> None:
    exits = branch(room, "exits")
    if to:
        exits[WAYS[way]] = to
    else:
        exits.pop(WAYS[way], None)
    if not exits:
        del room["exits"]
