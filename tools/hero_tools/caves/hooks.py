"""What the general tools can do better for knowing H.E.R.O."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from hero_py import Game, Mode
from hero_py.content import ContentError, Project, Script
from hero_py.content.caves import CaveProject, as_caves
from hero_py.layout import Values
from hero_py.rules.atlas import Content
from hero_py.rules.state import DIGITS
from hero_tools.caves import space
from hero_tools.errors import UsageError
from hero_tools.hooks import Hooks, Row

if TYPE_CHECKING:
    from hero_tools.play.hooks import PlayHooks

IN_A_ROOM = (Mode.PLAYING, Mode.PAUSED, Mode.DYING)
"""The modes that show a room, and the player in it."""
SCORES = ("score", "high_score")


class CaveHooks(Hooks):
    """The hooks of a game of caves."""

    project: CaveProject

    def __init__(self, project: Project) -> None:
        super().__init__(as_caves(project, "this"))
        self._presets = list(project.presets)
        self._room_names = [level.room_names for level in self.project.levels]

    @cached_property
    def for_play(self) -> PlayHooks:
        from hero_tools.caves.playing import CavePlayHooks

        return CavePlayHooks(self.project)

    def project_for(self, script: Script) -> CaveProject:
        project = self.project
        if isinstance(script.level, Path):
            alone = [level.path for level in project.levels] == [script.level.resolve()]
            if not alone and not script.level.is_file():
                raise script.error("level", f"there is no file {str(script.level)!r}")
            project = project if alone else project.with_level_file(script.level)
        return project

    def first_state(self, script: Script, content: Content, keep_preset: bool) -> Values | None:
        if script.level is None and not script.state:
            return None
        game = Game(content)
        if script.level is not None:
            number = script.level if isinstance(script.level, int) else 1
            if number not in self.levels:
                cause = f"there is no level {number}; the last is {len(self.levels)}"
                raise script.error("level", cause)
            game.start(number, self._entry(script, number))
        values = self.layout.named(game.snapshot()) | dict(script.state)
        if keep_preset:
            values["preset"] = content.first_preset
        self._check_indexes(script, values)
        return tuple(values.values())

    def excerpt(self, levels: range) -> CaveProject:
        project = self.project
        if not levels:
            raise UsageError(f"the levels {levels.start}-{levels.stop - 1} run backward")
        kept = tuple(project.level(number) for number in levels)
        if project.demo_level is None or project.demo_level not in levels:
            return replace(project, levels=kept, demo_level=None, demos={})
        return replace(project, levels=kept, demo_level=levels.index(project.demo_level) + 1)

    @property
    def levels(self) -> range:
        return range(1, len(self.project.levels) + 1)

    def solutions(self, preset: str | None = None, levels: range | None = None) -> list[Path]:
        project, names = self.project, [preset] if preset else self._presets
        paths = (project.solution(n, name) for n in levels or self.levels for name in names)
        if not (found := [path for path in paths if path.is_file()]):
            cause = "there is no solution; `hero solve --save` finds them"
            raise UsageError(f"{project.folder}: {cause}")
        return found

    def whole_game(self) -> Path | None:
        from hero_tools.solver import whole_game

        return path if (path := whole_game.path_of(self.project)).is_file() else None

    def random_script(self, rng: Random, frames: int) -> Script:
        from hero_tools.caves.episodes import random_script

        return random_script(self.project, rng, frames)

    def inseparable(self) -> Sequence[str]:
        return "player.x", "player.y"  # Apart, they could put the player in the rock.

    def key_of(self, field: str) -> str:
        name = field.partition("[")[0]
        return name if name in SCORES else field

    def describe(self, values: Values) -> Row:
        row, index = super().describe(values), self.layout.index
        for name in SCORES:
            first = index[f"{name}[0]"]
            row[name] = int("".join(map(str, values[first : first + DIGITS])))
        level, room, preset = values[index["level"]], values[index["room"]], values[index["preset"]]
        if level < len(self._room_names) and room < len(self._room_names[level]):
            row["room"] = self._room_names[level][room]
        if preset < len(self._presets):
            row["preset"] = self._presets[preset]
        row["level"] = level + 1
        row["first_level"] = values[index["first_level"]] + 1
        return row

    def main_keys(self) -> Sequence[str]:
        return "mode", "room", "player.x", "player.y"

    def place(self, values: Values) -> str | None:
        mode, level, room = (values[self.layout.index[name]] for name in ("mode", "level", "room"))
        if mode not in IN_A_ROOM:
            return None
        return f"{self.project.levels[level].path.stem}: {self._room_names[level][room]}"

    def ingredients(self, script: Script, content: Content) -> dict[str, object]:
        pieces: dict[str, object] = {
            "sprites": (content.sprites, list(content.looks.values()), content.font),
            "sounds": content.sounds,
            "levels": len(content.levels),
        }
        if script.level is None:
            pieces["presets"] = content.presets
        for number, source in enumerate(self.project.levels, 1):
            pieces[f"level.{number}"] = replace(source.level, rooms=()), source.room_names
            for name, room in zip(source.room_names, source.level.rooms, strict=True):
                pieces[f"room.{number}.{name}"] = room
        return pieces

    def ingredients_at(self, row: Mapping[str, object]) -> Iterable[str]:
        return f"level.{row['level']}", f"room.{row['level']}.{row['room']}"

    def heavy_parts(self) -> dict[str, dict[str, object]]:
        levels = {each.path.stem: each for each in self.project.levels}
        outlines: dict[str, object] = {
            source.outline or f"{name}: {source.name}": room.outline
            for name, each in levels.items()
            for source, room in zip(each.rooms, each.level.rooms, strict=True)
        }
        return {
            "levels": {name: each.level.rooms for name, each in levels.items()},
            "outlines": outlines,
        }

    def tables(self, content: Content) -> dict[str, str]:
        from hero_tools.caves.tables import level_tables, sprite_tables

        return sprite_tables(content) | level_tables(self.project)

    def _entry(self, script: Script, number: int) -> tuple[int, int, int] | None:
        if not script.room:
            return None
        level = self.project.level(number)
        try:
            room = level.room_index(script.room)
        except ContentError as error:
            raise script.error("room", error.problems[0].cause) from None
        return room, *space.entry(level.level, room, space.player_size(self.project.art.sprites))

    def _check_indexes(self, script: Script, values: Mapping[str, int]) -> None:
        """A state may have been saved with other content than this."""
        rooms = self._room_names
        counts = {
            "preset": len(self._presets),
            "first_level": len(rooms),
            "level": len(rooms),
            "room": len(rooms[min(values["level"], len(rooms) - 1)]),
        }
        for name, count in counts.items():
            if values[name] >= count:
                cause = f"the state's {name} is {values[name]}, but the last is {count - 1}"
                raise script.error("state", cause)
