"""What outlasts a game: the high score, and the last run."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from hero_py.content import SHIPPED, Project, Script
from hero_py.content.scripts import dump_recording
from hero_py.ruleset import Ruleset
from hero_tools import filetypes
from hero_tools.hooks import hooks_for
from hero_tools.play.session import Session
from hero_tools.play.timeline import Timeline
from hero_tools.saving import is_stream, save
from hero_tools.user_files import data_folder
from hero_tools.wording import listed

SAVE_SECONDS = 3
TOP_SCORE = 999_999
LAST_RUN, RUN_BEFORE = "last-run", "run-before"

Part = tuple[Script, Ruleset]
"""A stretch of a run that one script can hold, and the rules in whose words to write it."""


class HighScore:
    """The best score of one project, or of one level's file, on this machine."""

    def __init__(self, project: Project) -> None:
        place = hooks_for(project).for_play.score_place()
        name = "shipped" if place == SHIPPED else hashlib.sha256(bytes(place)).hexdigest()[:16]
        self._path = data_folder() / "scores" / f"{name}.txt"
        self.best = self._read()

    def note(self, session: Session) -> None:
        """Count the present score, if the player made it alone and under the project's tuning."""
        score = session.hooks.score(session.state)
        if score is not None and not (session.assisted or session.settings):
            self.best = max(self.best, score)
            session.high_score = self.best

    def keep(self) -> None:
        """Write it down, unless a better one is there already."""
        if self.best > self._read():
            save(self._path, f"{self.best}\n", filetypes.OWN_FILE)

    def _read(self) -> int:
        with suppress(OSError, ValueError):
            return min(max(int(self._path.read_bytes()), 0), TOP_SCORE)
        return 0


class Recording:
    """A run's latest part in one file, and its earlier parts beside it: `run.1.yaml` and so on."""

    def __init__(self, path: Path, relative: bool) -> None:
        self.path = path
        self.parts: list[Path] = []
        """The files of the earlier parts that have been written."""
        self.waiting: list[Part] = []
        """The earlier parts that have yet to be."""
        self._folder = path.parent if relative else None

    def write(self, latest: Part) -> None:
        """The earlier parts go first, since until then the file may be the only copy of one."""
        while self.waiting and not is_stream(self.path):
            names = (self.path.with_stem(f"{self.path.stem}.{number}") for number in count(1))
            path = next(name for name in names if not os.path.lexists(name))
            save(path, dump_recording(*self.waiting[0], self._folder), filetypes.SCRIPT)
            self.parts.append(path)
            del self.waiting[0]
        save(self.path, dump_recording(*latest, self._folder), filetypes.SCRIPT)

    def __str__(self) -> str:
        earlier = listed([path.name for path in self.parts])
        return f"{self.path}, after its earlier parts {earlier}" if earlier else str(self.path)


class Autosave:
    """Saves the run and the high score every few seconds, so that even a kill loses little."""

    def __init__(self, session: Session, record: Path | None, score: HighScore) -> None:
        self.last_run = Recording(data_folder() / f"{LAST_RUN}.yaml", relative=False)
        self.record = Recording(record, relative=True) if record else None
        self.kept = False
        """Whether `last_run` is now this run's."""
        self._session = session
        self._score = score
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[list[OSError]] | None = None
        self._due = 0.0

    def tend(self) -> list[OSError]:
        """Note the score, and save in the background when due. Gives a finished save's faults."""
        session = self._session
        self._score.note(session)
        if self._writing and self._writing.done():
            written, self._writing = self._writing, None
            return written.result()
        if not self._writing and time.monotonic() >= self._due:
            self._writing = self._writer.submit(self._next_write())
            # A long run takes longer to spell out, and is saved less often.
            self._due = time.monotonic() + SAVE_SECONDS + session.frame / 10_000
        return []

    def finish(self) -> list[OSError]:
        """Save for the last time, and give what failed."""
        self._writer.shutdown()
        self._score.note(self._session)
        return self._next_write()()

    def _next_write(self) -> Callable[[], list[OSError]]:
        """Take from the session all that a save needs, so that play can go on meanwhile."""
        session = self._session
        for recording in filter(None, [self.record, self.last_run]):
            recording.waiting += session.earlier_parts
        session.earlier_parts.clear()
        timeline = session.timeline.copy()
        return partial(self._write, timeline, session.replaying, session.project.rules)

    def _write(self, timeline: Timeline, replaying: bool, rules: Ruleset) -> list[OSError]:
        """Each is tried, whether or not another fails. Watching a script is not a run."""
        latest, faults = (timeline.script() if replaying else timeline.recording(), rules), []
        writes: list[Callable[[], None]] = [self._score.keep]
        if self.record:
            writes.append(partial(self.record.write, latest))
        if self.last_run.waiting or not replaying:
            writes.append(partial(self._write_last_run, latest))
        for write in writes:
            try:
                write()
            except OSError as error:
                faults.append(error)
        return faults

    def _write_last_run(self, latest: Part) -> None:
        folder = self.last_run.path.parent
        if not self.kept and self.last_run.path.exists():
            for path in list(folder.glob(f"{RUN_BEFORE}.*yaml")):
                path.unlink()
            for path in list(folder.glob(f"{LAST_RUN}.*yaml")):
                path.replace(folder / path.name.replace(LAST_RUN, RUN_BEFORE))
        self.kept = True
        self.last_run.write(latest)
