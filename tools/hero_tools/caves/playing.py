"""What the windows can do better for knowing H.E.R.O."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from hero_py import Control, Mode
from hero_py.content import Project, Script
from hero_py.content.caves import CaveProject, as_caves
from hero_py.layout import Values
from hero_py.picture import Stroke
from hero_py.rules.atlas import Content
from hero_py.rules.state import DIGITS, State
from hero_py.rules.world import SECOND
from hero_tools.caves import overlays
from hero_tools.caves.figures import FIGURES
from hero_tools.caves.flights import Flights
from hero_tools.caves.hooks import IN_A_ROOM
from hero_tools.caves.reloading import carry_over
from hero_tools.play.hooks import PlayHooks, Rows
from hero_tools.tune.figures import Figure


class CavePlayHooks(PlayHooks):
    """The hooks of a game of caves."""

    project: CaveProject

    brief_keys = (
        ("Arrows", "fly"),
        ("Space", "laser, start"),
        ("{s}", "dynamite"),
        ("{d}", "pause"),
    )
    game_keys = (
        ("Left, Right", "walk and steer"),
        ("Up", "hold to climb, tap to hover"),
        ("{a}, Space", "button 1: laser, and start"),
        ("{s}, Down", "button 2: dynamite"),
        ("{d}", "button 3: pause"),
        ("{f}", "button 4: hold to give up a life"),
    )
    playtest_keys = (
        ("Page Up, Down", "jump to a level"),
        ("Home, End", "jump to a room"),
        ("{b}, {g}, {i}, {c}", "show boxes, segments, state, cycles"),
    )

    def carry_over(self, values: Values, old: Project, content: Content) -> Values:
        values = super().carry_over(values, old, content)
        return carry_over(values, as_caves(old, "this"), self.project, content)

    def opening(self, values: Values, script: Script, content: Content) -> Script:
        level = self._name_of(values[self.layout.index["level"]] + 1, script)
        script = super().opening(values, replace(script, level=level, room=None), content)
        state = {name: v for name, v in script.state.items() if not name.startswith("high_score[")}
        return replace(script, state=state)

    def jump(
        self, state: State, opening: Script, settings: Mapping[str, str], levels: int, rooms: int
    ) -> Script:
        project = self.project
        number = (state.level + levels) % len(project.levels) + 1
        names = project.level(number).room_names
        moved_on = levels or (isinstance(opening.level, int) and opening.level != number)
        room = names[(state.room + rooms) % len(names)] if rooms else opening.room
        preset = list(project.presets)[state.preset]
        return Script(
            level=self._name_of(number, opening),
            preset=preset,
            settings=settings if preset == project.preset_name(opening.preset) else {},
            room=None if moved_on and not rooms else room,
        )

    def score(self, state: State) -> int | None:
        # The title screen still holds the score of the game before, whoever played that.
        if state.demo.running or state.mode == Mode.TITLE:
            return None
        return int("".join(map(str, state.score)))

    def with_high_score(self, values: Values, score: int) -> Values:
        first = self.layout.index["high_score[0]"]
        return (*values[:first], *map(int, f"{score:0{DIGITS}}"), *values[first + DIGITS :])

    def score_place(self) -> Path:
        paths = tuple(level.path for level in self.project.levels)
        return self.project.folder if paths == self.project.listed else paths[0]

    def between_games(self, state: State) -> bool:
        return state.mode == Mode.TITLE

    def pause(self, state: State) -> int:
        return Control.PAUSE if state.mode == Mode.PLAYING else 0

    def whereabouts(self, state: State) -> str:
        level = self.project.levels[state.level]
        return f"Level {state.level + 1}, {level.name}: {level.room_names[state.room]}"

    def readings(self, values: Values, state: State) -> Rows:
        room = self.project.levels[state.level].room_names[state.room]
        return [("room", room), *overlays.readings(state)]

    def boxes(self, content: Content, state: State) -> Iterable[Stroke]:
        return overlays.boxes(content, state) if state.mode in IN_A_ROOM else ()

    def solids(self, content: Content, state: State) -> Iterable[Stroke]:
        return overlays.segments(content, state) if state.mode in IN_A_ROOM else ()

    def figures(self) -> Sequence[Figure]:
        return FIGURES

    def runs(self) -> Flights:
        return Flights(self.project.rules)

    def run_is_over(self, state: State) -> bool:
        over = state.mode in (Mode.RESCUED, Mode.GAME_OVER) and state.timer > SECOND
        return over or state.mode == Mode.TITLE

    def _name_of(self, number: int, script: Script) -> int | Path:
        """How a script names a level: a game of one level's file is named by that file."""
        return script.level if isinstance(script.level, Path) else number
