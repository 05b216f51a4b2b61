"""What happened to people, from their recordings.

`watch` measures their runs just as it does a model's. But the game that it watches is a `Witness`,
which runs no rules: it goes through the states that were recorded, whatever has changed since.
Only a script with no recorded states is played on the present game.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from hero_py import Game, Mode
from hero_py.content import ContentError, Project, tuned
from hero_py.content.caves import as_caves
from hero_py.layout import Values
from hero_py.rules.tuning import Tuning
from hero_tools.caves.choosing import Chosen
from hero_tools.caves.difficulty.runs import Death, LevelRun, cause_in, cause_of_death, watch
from hero_tools.caves.difficulty.summary import Summary, summarise
from hero_tools.caves.hooks import IN_A_ROOM
from hero_tools.caves.recordings import GONE, CaveRecordingHooks
from hero_tools.checker.solutions import Place, place_of
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback
from hero_tools.recordings.collecting import Moment, Source
from hero_tools.recordings.history import History


@dataclass
class Visits:
    """What people did in one level. A room that has since been removed is `GONE`."""

    runs: list[LevelRun] = field(default_factory=list)
    stops: list[Place] = field(default_factory=list)
    remarks: list[tuple[Place, str]] = field(default_factory=list)


class Witness(Game):
    """A game that goes through recorded states. Its indexes are those of the recording."""

    def __init__(self, history: History) -> None:
        super().__init__(history.project.content())
        self._states = chain.from_iterable(table.tolist() for table in history.tables())
        self._next: Values | None = next(self._states)
        self.step(0)

    def step(self, controls: int) -> None:
        assert self._next is not None
        self.rules.layout.unflatten(self.state, self._next)
        self._next = next(self._states, None)

    def frames(self) -> Iterator[int]:
        """Something to pass for controls, as long as there are states."""
        while self._next is not None:
            yield 0


class People:
    """Gathers runs by their level's file: of all presets and levels, or of some."""

    def __init__(self, preset: str | None = None, files: Collection[Path] | None = None) -> None:
        self.preset, self.files = preset, files
        self.visits: dict[Path, Visits] = defaultdict(Visits)

    def examine(self, project: Project, source: Source) -> list[Moment]:
        """Count a recording, and give its moments. One that raises has counted for nothing."""
        reading = _Reading(project, source)
        runs = [(run, reading.game.state.preset) for run in reading.runs()]
        for run, preset in runs:
            level = run.level - 1
            if self._is_wanted(reading, level, preset) and (file := reading.file_of(level)):
                now = partial(reading.place_now, level)
                deaths = [Death(cause, now(place)) for cause, place in run.deaths]
                route = [*map(now, run.route)]
                self.visits[file].runs.append(replace(run, deaths=deaths, route=route))
        moments = []
        for moment, (_, _, level, preset, place) in reading.moments:
            if place and not self._is_wanted(reading, level, preset):
                continue
            moments.append(moment)
            if place and (file := reading.file_of(level)):
                if moment.kind == "stop":
                    self.visits[file].stops.append(reading.place_now(level, place))
                elif moment.kind == "remark":
                    self.visits[file].remarks.append((reading.place_now(level, place), moment.text))
        return moments

    def summary(self, levels: Sequence[Chosen], tuning: Tuning) -> Summary | None:
        """The figures of those of some levels that anybody played, if there are any."""
        played = [each for each in levels if self.visits[each.level.path].runs]
        runs = [self.visits[each.level.path].runs for each in played]
        return Summary("people", summarise(played, runs, tuning)) if played else None

    def _is_wanted(self, reading: _Reading, level: int, preset: int) -> bool:
        name = reading.legend.tunings.get(preset, ("",))[0]
        return self.preset in (None, name) and (
            not self.files or reading.file_of(level) in self.files
        )


class _Position(NamedTuple):
    """Where a player is at a frame, by the indexes of the recording."""

    frame: int
    level_began: int
    level: int
    preset: int
    place: Place | None
    """None outside a game."""


class _Reading:
    """One pass through a recording, which notes its moments as they go by."""

    def __init__(self, project: Project, source: Source) -> None:
        script = source.script
        self.source, self.recorded = source, script.recorded
        self.project = as_caves(hooks_for(project).project_for(script), "this")
        hooks = hooks_for(self.project).for_recordings
        assert isinstance(hooks, CaveRecordingHooks)
        self.legend = hooks.legend(self.recorded.made_on if self.recorded else None)
        self.game: Game
        if self.recorded:
            self.game = Witness(History(self.project, script))
            self._controls = self.game.frames()
        else:
            playback = Playback(self.project, script)
            self.game = Game(playback.content)
            self._controls = playback.controls(self.game)
        self.frame = 0
        self._level_began = 0
        self.moments: list[tuple[Moment, _Position]] = []

    def runs(self) -> Iterator[LevelRun]:
        """Each stay in a level."""
        return watch(self.game, self._frames(), self._death)

    def file_of(self, level: int) -> Path | None:
        """The present file of a level of the recording, if it is still in the game."""
        now = self.legend.levels[level]
        return None if now == GONE else self.project.levels[now].path

    def place_now(self, level: int, place: Place) -> Place:
        """A place of the recording, in the level as it is now."""
        return int(self.legend.rooms[level, place[0]]), place[1], place[2]

    def _frames(self) -> Iterator[int]:
        """The controls for `watch`. Between its steps, this notes remarks and the last place."""
        state, stop, how = self.game.state, None, ""
        remarks = sorted(self.recorded.remarks if self.recorded else (), reverse=True)
        for controls in self._controls:
            while remarks and remarks[-1].frame <= self.frame:
                self._note("remark", remarks.pop().text, self._now())
            self.frame += 1
            yield controls
            if state.demo.running:
                continue
            if state.mode == Mode.CARD and not state.timer:
                self._level_began = self.frame
            elif state.mode in IN_A_ROOM:
                stop, how = self._now(), "after a death" * (state.mode == Mode.DYING)
            elif state.mode == Mode.RESCUED:
                finished = self.legend.levels[state.level] + 1 == len(self.project.levels)
                stop, how = None if finished else stop, "after the rescue"
        for remark in reversed(remarks):
            self._note("remark", remark.text, self._now())
        if stop and not (self.recorded and self.recorded.continued):
            self._note("stop", how, stop)

    def _now(self) -> _Position:
        state = self.game.state
        place = None if state.mode == Mode.TITLE or state.demo.running else place_of(self.game)
        return _Position(self.frame, self._level_began, state.level, state.preset, place)

    def _note(self, kind: str, text: str, at: _Position) -> None:
        where = self.legend.where(at.level, at.place[0]) if at.place else "the title screen"
        self.moments.append((Moment(self.source, at.frame, kind, text, where, at.level_began), at))

    def _death(self, game: Game) -> str:
        cause = self._recorded_cause() if self.recorded else cause_of_death(game)
        self._note("death", cause, self._now())
        return cause

    def _recorded_cause(self) -> str:
        """The cause, from the things, the tuning and the player's size as they then were."""
        assert self.recorded
        state, made_on = self.game.state, self.recorded.made_on
        try:
            values, box = self.legend.tunings[state.preset][1], made_on["player"]
            blast = {name: values[name] for name in ("blast_frames", "blast_harm_radius")}
            tuning = tuned(self.project.tuning(), blast)
            size = int(box["half_width"]), int(box["half_height"])
        except (LookupError, ValueError, ContentError):
            raise self.source.script.error("recorded", "made_on is damaged") from None
        return cause_in(state, self.legend.room(state.level, state.room).kinds, size, tuning)
