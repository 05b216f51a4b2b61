"""One run of a file, made ready to be watched from some frame on.

If the replay has parted from what the player saw before that frame, it starts afresh from the
state that the player had there. So a late level can be watched after an early one was mended.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hero_py.content import Change, Project, Run, Script
from hero_py.content.scripts import read_runs
from hero_tools.errors import UsageError
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback
from hero_tools.recordings.history import History, Parting
from hero_tools.wording import printable


class Replay:
    """A script to watch, and what there is to say about it."""

    def __init__(self, project: Project, script: Script, first: int = 0) -> None:
        if first > script.frames:
            raise UsageError(f"there is no frame {first}; the run ends at frame {script.frames}")
        self.original = self.script = script
        self._rules = project.rules
        self.offset = 0
        """The frame of the recording at which `script` starts."""
        self.parting: Parting | None = None
        self.lines: list[str] = []
        """What has changed since the run was recorded, and what comes of it."""
        if script.recorded:
            self._fit(History(project, script), first)
        self.first = first - self.offset
        """The frame of `script` to watch from."""

    def judge(self, project: Project) -> None:
        """Find where the replay parts from what the player saw, in a project that was reloaded."""
        if self.original.recorded:
            history = History(project, self.original)
            self.parting = history.parting(Playback(project, self.script), self.offset)

    def check_is_whole(self) -> None:
        """Refuse to go on unless the script is all of its file, and so may be written over it."""
        path = self.original.path
        if path and (self.offset or len(read_runs(self._rules, path)) > 1):
            raise UsageError(f"{path}: recording over it would lose the rest; name another file")

    def is_stale(self, frame: int) -> bool:
        """Whether a frame of `script` is something else than the player saw."""
        return self.parting is not None and frame + self.offset >= self.parting.frame

    def remarks_at(self, frame: int) -> list[str]:
        """What the player said at a frame of `script`."""
        remarks = self.original.recorded.remarks if self.original.recorded else ()
        return [printable(text or "(marked)") for at, text in remarks if at == frame + self.offset]

    def _fit(self, history: History, first: int) -> None:
        project = history.project
        if isinstance(self.script.level, int):  # Follow a level that has been moved.
            start = history.hooks.renumbered(history.state_at(0)[None], history.made_on)[0]
            if (level := project.rules.level_in(start.tolist())) >= 0:
                self.script = replace(self.script, level=level + 1)
        playback = Playback(project, self.script)
        self.parting = history.parting(playback)
        self.lines = history.verdict(playback, self.parting)
        if first and self.is_stale(first):
            self._resume(history, first)

    def _resume(self, history: History, first: int) -> None:
        project, script = history.project, _from_frame(self.script, first)
        content = project.content(script.preset, script.settings)
        try:
            state = history.hooks.resumed(history.state_at(first), history.made_on, content)
        except LookupError as error:
            raise UsageError(printable(f"frame {first} cannot be shown: {error}")) from None
        self.script = hooks_for(project).for_play.opening(state, script, content)
        self.offset = first
        self.judge(project)
        outcome = self.parting or "plays as the player saw it"
        self.lines.append(f"So it starts from the player's own state at frame {first}.")
        self.lines.append(printable(f"From there it {outcome}."))


def _from_frame(script: Script, first: int) -> Script:
    """A script without its first frames. The tuning that they set is now in its opening."""
    settings = dict(script.settings)

    def later() -> Iterator[Run | Change]:
        frame = 0
        for step in script.inputs:
            if isinstance(step, Run):
                frame += step.frames
                if frame > first:
                    yield Run(min(step.frames, frame - first), step.controls)
            elif frame > first:
                yield step
            else:
                settings[step.name] = step.value

    return replace(script, inputs=tuple(later()), settings=settings, recorded=None)
