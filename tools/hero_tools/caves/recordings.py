"""What recordings can do better for knowing H.E.R.O.

A state holds only indexes. So a recording keeps the name of each preset and level that it visits,
and for each room its name, a fingerprint and the kinds of its things. `Legend` reads those back,
and finds the same levels and rooms in the project as it is now.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hero_py import Mode
from hero_py.content import ContentError, Script
from hero_py.content.caves import CaveProject, kind_of
from hero_py.content.presets import spelt
from hero_py.content.recordings import Facts
from hero_py.layout import Values
from hero_py.rules.atlas import MOST_ROOMS, Content
from hero_tools.caves.reloading import settle
from hero_tools.caves.space import player_size
from hero_tools.recordings.hooks import RecordingHooks, Topic, retuned
from hero_tools.recordings.states import Table
from hero_tools.wording import listed

GONE = -1
INDEXES = 256
"""How many levels or presets a byte of the state can tell apart."""
SEEN = re.compile(
    r"mode|level|room|preset|dark|score\[.*|player\.(x|y|fuel|lives|dynamite)|bodies\[\d+\]\.[xy]"
)
TUNING = re.compile(r"tuning\.(\d{1,2})\.(.+)")
DOING = {
    Mode.CARD: "starting",
    Mode.PLAYING: "playing",
    Mode.PAUSED: "paused",
    Mode.DYING: "dying",
    Mode.RESCUED: "with the miner",
    Mode.GAME_OVER: "out of lives",
    Mode.ENDING: "at the ending, after the last rescue",
}


class RoomFacts(NamedTuple):
    """A room, as a recording knows it."""

    name: str
    fingerprint: str
    kinds: Sequence[str]


class LevelFacts(NamedTuple):
    """A level, as a recording knows it."""

    file: str
    name: str
    start: str
    rooms: Sequence[RoomFacts]

    def likeness(self, other: LevelFacts) -> int:
        """How many of the name, the rooms and the file are the same. The name breaks a tie."""
        alike = self.rooms == other.rooms, self.file == other.file
        return 3 * (self.name == other.name) + 2 * sum(alike)

    def index_of(self, room: RoomFacts) -> int:
        """The room of that name, or else one that has only been renamed."""
        names = [each.name.casefold() for each in self.rooms]
        if room.name.casefold() in names:
            return names.index(room.name.casefold())
        return next((at for at, each in enumerate(self.rooms) if each[1:] == room[1:]), GONE)


def _levels_in(facts: Facts) -> dict[int, LevelFacts]:
    levels = {}
    for index in range(INDEXES):
        if level := facts.get(f"level.{index + 1}"):
            rooms = [
                RoomFacts(name, text.split()[0], text.split()[1:])
                for name, text in facts.get(f"rooms.{index + 1}", {}).items()
            ]
            file, name, start = (level.get(key, "") for key in ("file", "name", "start"))
            levels[index] = LevelFacts(file, name, start, rooms[:MOST_ROOMS])
    return levels


def with_recorded_level(project: CaveProject, script: Script) -> CaveProject:
    """A game of a level file outside the project, if a recording shows that it was made on it.

    It must know the level's name or one of its rooms. The refusal is the same for a file that is
    missing, is no level or is another level, so a stranger's recording shows nothing of any file.
    """
    assert script.recorded and isinstance(script.level, Path)
    with suppress(ContentError, OSError):
        if script.level.is_file():
            game = project.with_level_file(script.level)
            now = CaveRecordingHooks(game).legend(None).then[0]
            for then in _levels_in(script.recorded.made_on).values():
                if then.name == now.name or any(room in now.rooms for room in then.rooms):
                    return game
    cause = "a recording may name no file outside the project but the level that it was made on"
    advice = "if the level is yours, `hero play LEVEL --replay FILE` plays it there"
    raise script.error("level", f"{cause}; {advice}")


class Legend:
    """What the indexes in a recording's states meant, and the indexes of those things now."""

    def __init__(self, made_on: Facts, now: Mapping[int, LevelFacts], presets: list[str]) -> None:
        self.then = _levels_in(made_on)
        self.levels = np.full(INDEXES, GONE)
        self.rooms = np.full((INDEXES, MOST_ROOMS), GONE)
        for index, level in self.then.items():
            best = max(now, key=lambda at: (level.likeness(now[at]), at == index))
            if level.likeness(now[best]):
                self.levels[index] = best
                self.rooms[index, : len(level.rooms)] = [*map(now[best].index_of, level.rooms)]
        self.presets = np.full(INDEXES, GONE)
        self.tunings: dict[int, tuple[str, Mapping[str, str]]] = {}
        """The name and the values of each preset that was played."""
        for topic, values in made_on.items():
            if found := TUNING.fullmatch(topic):
                self.tunings[int(found[1])] = found[2], values
                self.presets[int(found[1])] = (
                    presets.index(found[2]) if found[2] in presets else GONE
                )

    def room(self, level: int, room: int) -> RoomFacts:
        """A room as it was."""
        rooms = self.then[level].rooms if level in self.then else ()
        return rooms[room] if room < len(rooms) else RoomFacts("an unknown room", "", ())

    def where(self, level: int, room: int) -> str:
        """A place, by the names that it had."""
        name = self.then[level].name if level in self.then else f"level {level + 1}"
        return f"{name}: {self.room(level, room).name}"


class CaveRecordingHooks(RecordingHooks):
    """The hooks of a game of caves."""

    project: CaveProject
    index_fields = ("level", "room", "preset")

    def topics(self, content: Content) -> Iterator[Topic]:
        yield from super().topics(content)
        width, height = player_size(content.sprites)
        yield Topic("player", {"half_width": str(width), "half_height": str(height)})
        yield from self._level_topics

    def tunings(self, content: Content) -> Iterator[Topic]:
        for index, (name, preset) in enumerate(
            zip(self.project.presets, content.presets, strict=True)
        ):
            yield Topic(f"tuning.{index}.{name}", spelt(preset.tuning), ("preset", index))

    def legend(self, made_on: Facts | None) -> Legend:
        """That of a recording, or with no `made_on`, of the project itself."""
        if made_on is None:
            made_on = {topic.name: topic.values for topic in self.topics(self.project.content())}
        return Legend(made_on, self._levels, list(self.project.presets))

    def changes(self, made_on: Facts, content: Content) -> Iterator[str]:
        legend = self.legend(made_on)
        for index, (name, values) in legend.tunings.items():
            if (preset := legend.presets[index]) == GONE:
                yield f"the preset {name} is gone"
            else:
                yield from retuned(values, spelt(content.presets[preset].tuning))
        for index, level in legend.then.items():
            title = f"level {index + 1} ({level.name})"
            if (place := int(legend.levels[index])) == GONE:
                yield f"{title} is gone"
                continue
            if place != index:
                yield f"{title} is now level {place + 1}"
            if level.start != self._levels[place].start:
                yield f"{title} starts elsewhere"
            if rooms := [
                room.name for room in level.rooms if room not in self._levels[place].rooms
            ]:
                yield f"{title} changed in {listed(rooms)}"
        yield from super().changes(made_on, content)

    def is_seen(self, field: str) -> bool:
        return bool(SEEN.fullmatch(field))

    def in_play(self, table: Table) -> Table:
        """The title screen holds what is left of the last game, and the demo is nobody's run."""
        mode, demo = (table[:, self.layout.index[name]] for name in ("mode", "demo.running"))
        return np.where(((mode == Mode.TITLE) | (demo != 0))[:, None], 0, table)

    def renumbered(self, table: Table, made_on: Facts) -> Table:
        legend, table = self.legend(made_on), table.copy()
        level, room, preset = (table[:, self.layout.index[name]] for name in self.index_fields)
        room[:] = legend.rooms[level, room]
        level[:], preset[:] = legend.levels[level], legend.presets[preset]
        return table

    def resumed(self, state: Table, made_on: Facts, content: Content) -> Values:
        legend, world = self.legend(made_on), self.project.rules.power_on(content)
        now = world.state
        self.layout.unflatten(now, tuple(state.tolist()))
        level, room = now.level, now.room
        now.level, now.room = int(legend.levels[level]), int(legend.rooms[level, room])
        if now.room == GONE:
            raise LookupError(f"{legend.where(level, room)} is no longer in the game")
        preset = int(legend.presets[now.preset])
        now.preset = content.first_preset if preset == GONE else preset
        now.first_level = min(now.first_level, len(self._levels) - 1)
        # Only a room that is as it was keeps what is broken and gone in it.
        rooms = legend.then[level].rooms
        were = [rooms.index(it) if it in rooms else None for it in self._levels[now.level].rooms]
        for bits in now.broken, now.gone:
            bits[: len(were)] = [0 if was is None else bits[was] for was in were]
        world.locate()
        if were[now.room] is None:
            settle(world, False)
        return self.layout.flatten(now)

    def in_words(self, state: Table, made_on: Facts | None) -> str:
        legend, named = self.legend(made_on), self.layout.named(tuple(state.tolist()))
        if named["mode"] == Mode.TITLE or named["demo.running"]:
            return "at the title screen"
        preset = legend.tunings.get(named["preset"], ("an unknown preset",))[0]
        place = legend.where(named["level"], named["room"])
        return f"{DOING[Mode(named['mode'])]} in {place}, on {preset}"

    @cached_property
    def _levels(self) -> Mapping[int, LevelFacts]:
        return _levels_in({topic.name: topic.values for topic in self._level_topics})

    @cached_property
    def _level_topics(self) -> Sequence[Topic]:
        from hero_tools.golden.fingerprints import of_content

        topics = []
        for number, each in enumerate(self.project.levels, 1):
            level, when, rooms = each.level, ("level", number - 1), {}
            for name, room in zip(each.room_names, level.rooms, strict=True):
                pieces = self.general.ingredients_at({"level": number, "room": name})
                (fingerprint,) = of_content({name: pieces[f"room.{number}.{name}"]}).values()
                rooms[name] = " ".join([fingerprint, *(kind_of(type(t)).name for t in room.things)])
            start = f"{level.start_x} {level.start_y} {each.room_names[level.start_room]}"
            facts = {"file": each.path.name, "name": each.name, "start": start}
            topics += [Topic(f"level.{number}", facts, when), Topic(f"rooms.{number}", rooms, when)]
        return topics
