"""A game being played, with all that a playtester may do to it, and no window.

Whatever is done, `script()` replays to the present state. A rewind cuts the inputs back, a change
of tuning is one more input, a jump opens a new script, and a reload opens one from the state.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from hero_py import Game, Machine, Mode, record
from hero_py.content import Project, Run, Script
from hero_py.record import Values
from hero_py.rules.atlas import Content
from hero_py.rules.state import State
from hero_tools.play.reloading import carry_over
from hero_tools.play.timeline import KEYFRAME, Timeline
from hero_tools.playback import Playback

if TYPE_CHECKING:
    from hero_tools.cartridge import RomGame
    from hero_tools.lockstep import Difference

BLANK = record.flatten(State())
"""A state that suits any content."""
HIGH_SCORE = [index for name, index in record.INDEX.items() if name.startswith("high_score[")]


def overridden(
    script: Script, level: int | Path | None, preset: str | None, settings: Mapping[str, str]
) -> Script:
    """A script with the command line's choices written into it, so that a recording has them."""
    if level is not None and level != script.level:
        script = replace(script, level=level, room=None, state={}, path=None, lines={})
    if preset is not None:
        state = {name: value for name, value in script.state.items() if name != "preset"}
        lines = {key: line for key, line in script.lines.items() if key != "preset"}
        script = replace(script, preset=preset.casefold(), state=state, lines=lines)
    inputs = (step for step in script.inputs if isinstance(step, Run) or step.name not in settings)
    return replace(script, inputs=tuple(inputs), settings={**script.settings, **settings})


@dataclass(frozen=True)
class Bookmark:
    """A moment to come back to."""

    project: Project
    timeline: Timeline
    frame: int
    state: Values
    settings: Mapping[str, str]
    replaying: bool


class Session:
    """Runs one machine, or Python and the cartridge in lockstep, along a timeline.

    It starts by replaying the script's inputs, if there are any.

    >>> from hero_py.content import load_project
    >>> session = Session(load_project(), Script(level=1))
    >>> for _ in range(30):
    ...     session.step(2)
    >>> session.rewind(10)
    >>> [str(run) for run in session.script().inputs]
    ['20 right']
    """

    def __init__(
        self,
        project: Project,
        script: Script,
        sides: Sequence[str] = ("python",),
        console: str = "typical",
        high_score: int = 0,
    ) -> None:
        playback = Playback(project, script)
        self.project = playback.project
        self.machines = [playback.machine(side, console) for side in sides]
        self.sides = sides
        self.high_score = high_score
        """What the title screen shows. It is no part of a recording."""
        self.state = State()
        self.difference: Difference | None = None
        self.first_difference = ""
        self.assisted = bool(script.inputs or script.state or script.room)
        """Whether this game has had help that a console would not give."""
        self.begin(script)

    @property
    def content(self) -> Content:
        """What is being played."""
        return self.machines[0].content

    @property
    def finished(self) -> bool:
        """Whether a replay has reached its end."""
        return self.replaying and self.frame == len(self.timeline)

    @property
    def room_name(self) -> str:
        """The name of the room that the player is in."""
        return self.project.levels[self.state.level].room_names[self.state.room]

    def script(self) -> Script:
        """The run, as a recording."""
        return self.timeline.script()

    def begin(self, script: Script) -> None:
        """Start afresh from a script."""
        playback = Playback(self.project, script)
        start = list(playback.start or Game(playback.content).snapshot())
        if self.high_score and not script.inputs:
            for index, digit in zip(HIGH_SCORE, f"{self.high_score:06}", strict=True):
                start[index] = int(digit)
        self._place(playback.content, tuple(start))
        self.timeline = Timeline(script, tuple(start))
        self.settings = dict(script.settings)
        self.replaying = bool(script.inputs)
        self.frame = 0

    def step(self, controls: int) -> None:
        """Run a frame: on the script's controls in a replay, and otherwise on these."""
        if self.finished:
            return
        if not self.replaying:
            if self.frame % KEYFRAME == 0 and self.timeline.full:
                self._drop_older_half()
            # Recorded first, so that a frame that crashes is in the script.
            self.timeline.add(controls)
        self._advance(self.machines)
        self._look()
        if self.state.mode == Mode.TITLE and not self.replaying:
            self.assisted = False

    def seek(self, frame: int) -> None:
        """Go to a frame of the timeline.

        Python runs up to it, since retuning a cartridge on the way would take a link each time.
        The machines then run the frame itself, which is how a cartridge comes to draw it.
        """
        self.frame, state = self.timeline.before(frame)
        self.settings = self.timeline.settings(self.frame)
        scout = Game(self._content())
        scout.restore(state)
        while self.frame < frame - 1:
            self._advance([scout])
        self.settings = self.timeline.settings(frame)
        self._place(self._content(), scout.snapshot())
        if frame:
            self._advance(self.machines)
            self._look()

    def rewind(self, frames: int) -> None:
        """Go back, at most to the first frame. Outside a replay, what came after is gone."""
        self.assisted = True
        self.seek(max(self.frame - frames, min(self.frame, 1)))
        if not self.replaying:
            self.timeline.cut(self.frame)

    def take_over(self) -> None:
        """End a replay here, and play on."""
        if self.replaying:
            self.timeline.cut(self.frame)
            self.replaying = False

    def tune(self, name: str, value: str) -> None:
        """Change a tuning value from the next frame on."""
        self.timeline.change(self.frame, name, value)

    def jump(self, level: int, room: str | None = None) -> None:
        """Start a new game in a level, counted from 1, under the preset in use."""
        self.assisted = True
        opening = self.timeline.opening
        preset = list(self.project.presets)[self.state.preset]
        same = preset == self.project.preset_name(opening.preset)
        settings = self.settings if same else {}
        self.begin(Script((), self._level(level), preset, settings, room))

    def bookmark(self) -> Bookmark:
        """A quick save."""
        state, timeline = self.machines[0].snapshot(), self.timeline.copy()
        return Bookmark(self.project, timeline, self.frame, state, self.settings, self.replaying)

    def recall(self, mark: Bookmark) -> None:
        """A quick load. One made before a reload is fitted to the project as it now is."""
        self.assisted = True
        if mark.project is self.project:
            self.timeline, self.replaying = mark.timeline.copy(), mark.replaying
            self.seek(mark.frame)
        else:
            self._resume(mark)

    def reload(self, project: Project) -> None:
        """Go on under a changed project. If that raises, the game goes on as it was."""
        mark = self.bookmark()
        self.project = project
        try:
            self._resume(mark)
        except Exception:
            self.project = mark.project
            self.recall(mark)
            raise
        self.assisted = True

    def _resume(self, mark: Bookmark) -> None:
        """Reach a moment of another project: a replay by running again, play by its state."""
        if mark.replaying:
            self.begin(mark.timeline.script())
            self.seek(mark.frame)
            return
        opening = mark.timeline.opening
        preset = opening.preset if opening.preset in self.project.presets else None
        content = self.project.content(preset, mark.settings)
        state = carry_over(mark.state, mark.project, self.project, content)
        self.begin(self._opening(state, Script(preset=preset, settings=mark.settings)))

    def _opening(self, state: Values, script: Script) -> Script:
        """Make a script start from a state, naming the fields that its level does not give."""
        level = self._level(state[record.INDEX["level"]] + 1)
        script = replace(script, level=level, room=None, state={})
        given = Playback(self.project, script).start or BLANK
        fields = enumerate(zip(record.INDEX, state, given, strict=True))
        differing = {name: int(a) for at, (name, a, b) in fields if a != b and at not in HIGH_SCORE}
        return replace(script, state=differing)

    def _level(self, number: int) -> int | Path:
        """How a script names a level: a game of one level's file is named by that file."""
        level = self.timeline.opening.level
        return level if isinstance(level, Path) else number

    def _drop_older_half(self) -> None:
        first, state = self.timeline.before(self.frame // 2)
        later = replace(self.timeline.script(first), settings=self.timeline.settings(first))
        self.begin(self._opening(state, later))
        self.seek(len(self.timeline))
        self.replaying = False

    def _advance(self, machines: Sequence[Machine]) -> None:
        changes = self.timeline.changes.get(self.frame, {})
        if not changes.items() <= self.settings.items():
            self.settings = self.settings | changes
            content = self._content()
            for machine in machines:
                machine.load(content)
        for machine in machines:
            machine.step(self.timeline.controls[self.frame])
        self.frame += 1
        if self.timeline.wants(self.frame):
            self.timeline.keep(machines[0].snapshot())

    def _look(self) -> None:
        record.unflatten(self.state, self.machines[0].snapshot())
        if len(self.machines) > 1:
            from hero_tools.lockstep import compare

            self.difference = compare(*cast("tuple[Game, RomGame]", self.machines), self.project)
            if self.difference and not self.first_difference:
                self.first_difference = f"They differ at frame {self.frame}: {self.difference}"

    def _content(self) -> Content:
        return self.project.content(self.timeline.opening.preset, self.settings)

    def _place(self, content: Content, state: Values) -> None:
        for machine in self.machines:
            if machine.content != content:
                machine.restore(BLANK)
                machine.load(content)
            machine.restore(state)
        record.unflatten(self.state, state)
        self.difference = None
