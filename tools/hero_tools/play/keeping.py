"""What outlasts a game: the high score, and the last run."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from hero_py.content import SHIPPED, Project, dump_script
from hero_py.ruleset import Ruleset
from hero_tools import filetypes
from hero_tools.hooks import hooks_for
from hero_tools.play.session import Session
from hero_tools.play.timeline import Timeline
from hero_tools.saving import save
from hero_tools.user_files import data_folder

SAVE_SECONDS = 3
TOP_SCORE = 999_999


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


class Autosave:
    """Saves the run and the high score every few seconds, so that even a kill loses little."""

    def __init__(self, session: Session, record: Path | None, score: HighScore) -> None:
        self.last_run = data_folder() / "last-run.yaml"
        self.kept = False
        """Whether `last_run` now holds this run."""
        self._session = session
        self._record = record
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
            timeline = session.timeline.copy()
            self._writing = self._writer.submit(
                self._write, timeline, session.replaying, session.project.rules
            )
            # A long run takes longer to spell out, and is saved less often.
            self._due = time.monotonic() + SAVE_SECONDS + session.frame / 10_000
        return []

    def finish(self) -> list[OSError]:
        """Save for the last time, and give what failed."""
        self._writer.shutdown()
        self._score.note(self._session)
        return self._write(
            self._session.timeline, self._session.replaying, self._session.project.rules
        )

    def _write(self, timeline: Timeline, replaying: bool, rules: Ruleset) -> list[OSError]:
        """Each is tried, whether or not another fails. Watching a script is not a run."""
        script, faults = timeline.script(), []
        writes: list[Callable[[], None]] = [self._score.keep]
        if self._record:
            text = dump_script(script, rules, self._record.parent)
            writes.append(partial(save, self._record, text, filetypes.SCRIPT))
        if not replaying:
            writes.append(partial(self._write_last_run, dump_script(script, rules)))
        for write in writes:
            try:
                write()
            except OSError as error:
                faults.append(error)
        return faults

    def _write_last_run(self, text: str) -> None:
        if not self.kept and self.last_run.exists():
            self.last_run.replace(self.last_run.with_name("run-before.yaml"))
        save(self.last_run, text, filetypes.OWN_FILE)
        self.kept = True
