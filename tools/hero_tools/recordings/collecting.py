"""A folder of recordings from strangers, and the moments in them that are worth watching.

Nothing in the folder is trusted. A file or a run that is of no use is noted, and the rest count.
"""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hero_py.content import ContentError, Problem, Project, Script
from hero_py.content.scripts import read_runs
from hero_py.ruleset import RulesError
from hero_tools import filetypes
from hero_tools.errors import UsageError
from hero_tools.playback import Playback
from hero_tools.recordings.history import History
from hero_tools.selection import YAML, files_in, find_project
from hero_tools.wording import counted, listed, printable

FRAME_RATE = 50
LEAD_IN = 3 * FRAME_RATE
"""How long before a moment its replay opens."""


class Source(NamedTuple):
    """One run of a file."""

    script: Script
    path: Path
    number: int | None
    """Counted from 1, if the file holds several."""
    project: Path | None
    """The project's folder, if a command would not find it from the file."""

    def __str__(self) -> str:
        return printable(f"{self.path}, run {self.number}" if self.number else str(self.path))

    @property
    def player(self) -> str:
        """The name that the player gave, or else the file's."""
        return (self.script.recorded and self.script.recorded.player) or self.path.stem


class Moment(NamedTuple):
    """Something that happened in a run."""

    source: Source
    frame: int
    kind: str
    """`death`, `remark` or `stop`."""
    text: str
    where: str
    earliest: int = 0
    """A frame before which its replay should not open, since that belongs to another level."""

    @property
    def command(self) -> str:
        """The command that shows it."""
        _, path, number, project = self.source
        words = ["hero", "play", "--replay", str(path)]
        words += ["--project", str(project)] if project else []
        words += ["--run", str(number)] if number else []
        return shlex.join([*words, "--from", str(max(self.frame - LEAD_IN, self.earliest))])

    def __str__(self) -> str:
        said = f": {self.text}" if self.text else ""
        lines = f"  {self.source.player}, {self.where}{said}", f"      {self.command}"
        return "\n".join(map(printable, lines))

    def as_json(self) -> dict[str, object]:
        """The same, for a program."""
        source = self.source
        place = {"file": str(source.path), "run": source.number or 1, "player": source.player}
        what = {"kind": self.kind, "frame": self.frame, "where": self.where, "text": self.text}
        return {**place, **what, "command": self.command}


@dataclass
class Collected:
    """What was found in a folder."""

    sources: list[Source] = field(default_factory=list)
    """The runs that count."""
    moments: list[Moment] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def of_kind(self, kind: str) -> list[Moment]:
        """The deaths, the remarks or the stops."""
        return [moment for moment in self.moments if moment.kind == kind]

    def note_problem(self, problem: Problem, path: Path) -> None:
        """Keep a problem with a file, in words that are safe to print."""
        file = Path(printable(str(problem.file or path)))
        self.problems.append(Problem(file, problem.line, printable(problem.cause)))

    @contextmanager
    def noting_problems(self, path: Path) -> Iterator[None]:
        """Let a bad file spoil nothing but itself."""
        try:
            yield
        except ContentError as error:
            self.note_problem(error.problems[0], path)  # In a damaged file, the rest are noise.
        except (OSError, RulesError) as error:
            self.note_problem(
                Problem(path, None, getattr(error, "strerror", "") or str(error)), path
            )


Examiner = Callable[[Project, Source], list[Moment]]


def collect(
    project: Project, folder: Path, examine: Examiner, levels: Collection[Path] = ()
) -> Collected:
    """Examine each run in a folder. It may name a level in the project, or one of `levels`."""
    if not folder.exists():
        raise UsageError(f"{folder}: there is no such folder")
    found, unknown = Collected(), []
    for copies in _copies(project, folder, found):
        for source in sorted(copies, key=_extent, reverse=True):
            with found.noting_problems(source.path):
                _check_level(source.script, project, levels)
                found.moments += examine(project, source)
                found.sources.append(source)
                if not source.script.recorded:
                    unknown.append(source)
                elif note := _staleness(History(project, source.script)):
                    found.notes.append(printable(f"{source}: {note}"))
            if found.sources and found.sources[-1] is source:
                break  # The longest copy that is not damaged is the one that counts.
    if unknown:
        cause = "what the player saw is not recorded, so these were played on the present game"
        found.notes.append(f"In {counted(len(unknown), 'script')}, {cause}: {listed(unknown)}.")
    if not found.sources:
        causes = [*found.problems, f"{folder}: there is no recording to count here"]
        raise UsageError("\n".join(map(str, causes)))
    return found


def remarks_and_stop(project: Project, source: Source) -> list[Moment]:
    """The moments of a run of any game."""
    script = source.script
    if not script.recorded:
        Playback(project, script)
        return []
    ending = History(project, script).ending()
    moments = [
        Moment(source, min(frame, script.frames), "remark", text, _after(frame))
        for frame, text in script.recorded.remarks
    ]
    stop = Moment(source, script.frames, "stop", ending, _after(script.frames))
    return moments if script.recorded.continued else [*moments, stop]


def moments_as_text(found: Collected) -> list[str]:
    """A paragraph for each kind of moment, and one for the notes."""
    headings = {"death": "Deaths", "stop": "Where they gave up", "remark": "Remarks"}
    paragraphs = [
        "\n".join([heading, *map(str, moments)])
        for kind, heading in headings.items()
        if (moments := found.of_kind(kind))
    ]
    return [*paragraphs, "\n".join(found.notes)] if found.notes else paragraphs


def _after(frame: int) -> str:
    minutes, seconds = divmod(frame // FRAME_RATE, 60)
    return f"after {minutes}:{seconds:02}"


def _copies(project: Project, folder: Path, found: Collected) -> Iterator[list[Source]]:
    """Those of each run. A player who saves again sends the earlier runs again, or longer ones."""
    copies: dict[object, list[Source]] = {}
    files = files_in(folder) if folder.is_dir() else [folder]
    if others := [path.name for path in files if path.suffix.lower() not in YAML]:
        found.notes.append(printable(f"Skipped what does not end in .yaml: {listed(others)}."))
    for path in (path for path in files if path.suffix.lower() in YAML):
        with found.noting_problems(path):
            for source in _sources_in(project, path, found):
                recorded = source.script.recorded
                key = (recorded and recorded.id) or (path, source.number)
                copies.setdefault(key, []).append(source)
    return iter(copies.values())


def _sources_in(project: Project, path: Path, found: Collected) -> Iterator[Source]:
    if not path.is_file():
        raise OSError(0, "this is not an ordinary file")
    runs = [] if filetypes.is_content(path) else read_runs(project.rules, path)
    elsewhere = None if find_project([path]).resolve() == project.folder else project.folder
    for number, run in enumerate(runs, 1):
        if isinstance(run, Script):
            yield Source(run, path, number if len(runs) > 1 else None, elsewhere)
        else:
            found.note_problem(run.problems[0], path)


def _extent(source: Source) -> tuple[int, int]:
    recorded = source.script.recorded
    return source.script.frames, len(recorded.remarks) if recorded else 0


def _check_level(script: Script, project: Project, allowed: Collection[Path]) -> None:
    named = Path(os.path.realpath(str(script.level)))
    if script.leaves(project.folder) and named not in (*allowed, *project.files):
        raise script.error("level", "a recording may not name a file outside the project")


def _staleness(history: History) -> str:
    """What has changed since a run. It is replayed only if something has."""
    try:
        playback = Playback(history.project, history.script)
    except ContentError as error:
        return f"It no longer replays: {error.problems[0].cause}."
    if not history.changes(playback):
        return ""
    return " ".join(history.verdict(playback, history.parting(playback)))
