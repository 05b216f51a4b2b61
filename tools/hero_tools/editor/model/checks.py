"""Keeping the whole project checked, a level at a time, in two worker processes.

One worker waits on the level that shows, so that its answer comes soon after an edit. The other
measures the cartridge, and then works through the remaining levels. Each result is kept with its
basis, which is all that it was worked out from, and is worked out again only when that differs.
So a change of a shared cave rechecks just the levels that use it.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from hero_py.content import ContentError, Problem
from hero_py.content.editing.tree import mapping
from hero_tools.editor.model import jobs
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.room import outline_files
from hero_tools.editor.model.workspace import Workspace
from hero_tools.workers import BackgroundWorker


class Checks:
    """`levels` and `size` hold the latest results, even while newer ones are on their way."""

    def __init__(
        self,
        workspace: Workspace,
        make_worker: Callable[[], BackgroundWorker],
        notify: Callable[[], None],
    ) -> None:
        self.workspace, self._notify = workspace, notify
        self.levels: dict[Path, jobs.LevelCheck] = {}
        self.size = jobs.CartridgeSize(None, [])
        self._urgent, self._patient = make_worker(), make_worker()
        self._wanted: dict[Path | None, object] = {}
        """The present basis of each level's check, and under None that of the size."""
        self._done: dict[Path | None, object] = {}
        self._running: set[Path | None] = set()
        self._first: Path | None = None

    @property
    def pending(self) -> list[Path | None]:
        """What has not been worked out yet from the texts as they were at the last `refresh`."""
        return [what for what, basis in self._wanted.items() if self._done.get(what) != basis]

    def refresh(self, first: Path) -> None:
        """Bring all results up to date, starting with one level's."""
        workspace = self.workspace
        bases = _bases(workspace)
        self._unsaved, self._first = jobs.Unsaved.of(workspace), first
        self.levels = {path: self.levels[path] for path in bases if path and path in self.levels}
        self._wanted = {None: self._unsaved, **bases}
        self._dispatch()

    def pause(self) -> None:
        """Start nothing more until the next `refresh`."""
        self._wanted = {}

    def _dispatch(self) -> None:
        waiting = [what for what in self.pending if what not in self._running]
        if self._first in waiting and not self._urgent.busy:
            self._start(self._urgent, self._first)
        if (others := [what for what in waiting if what != self._first]) and not self._patient.busy:
            self._start(self._patient, others[0])

    def _start(self, worker: BackgroundWorker, path: Path | None) -> None:
        unsaved, basis = self._unsaved, self._wanted[path]

        def done(result: jobs.LevelCheck | jobs.CartridgeSize) -> None:
            if isinstance(result, jobs.CartridgeSize):
                self.size = result
            elif path:
                self.levels[path] = result
            self._running.remove(path)
            self._done[path] = basis
            if path is None:  # Any file may have stopped a level from loading, and be mended now.
                unloaded = [each for each, check in self.levels.items() if not check.cycles]
                self._done |= dict.fromkeys(unloaded)
            self._dispatch()
            self._notify()

        def failed(error: Exception) -> None:
            problems = [Problem(None, None, str(error))]
            done(jobs.LevelCheck(problems) if path else jobs.CartridgeSize(None, problems))

        self._running.add(path)
        job = partial(jobs.check, unsaved, path) if path else partial(jobs.measure, unsaved)
        worker.submit(job, done, failed)


def _bases(workspace: Workspace) -> dict[Path | None, object]:
    def text(path: Path) -> str | None:
        with suppress(ContentError):
            return workspace.text(path)
        return None

    folder, outlines = workspace.folder, outline_files(workspace)
    common = [workspace.rules, *(text(folder / name) for name in ("sprites.yaml", "tuning.yaml"))]
    presets = workspace.data(folder / "tuning.yaml", "presets")
    bases: dict[Path | None, object] = {}
    for number, path in enumerate(Campaign(workspace).levels, 1):
        rooms = workspace.data(path, "rooms").values()
        names = (str(mapping(room).get("outline")).casefold() for room in rooms)
        caves = [workspace.data(outlines[n], "outlines", n) for n in names if n in outlines]
        solutions = [folder / "solutions" / f"{path.stem}.{preset}.yaml" for preset in presets]
        stored = [text(each) for each in solutions]
        bases[path] = common, number, text(path), caves, stored
    return bases
