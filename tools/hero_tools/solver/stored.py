"""A project's solution files. Each opens with a comment that lists the rooms of its route.

A script goes astray under any other tuning than its own, so that list is all that is left to
guide the next search.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hero_py.content import Script, dump_script
from hero_py.content.caves import LevelFile
from hero_py.content.document import Document
from hero_tools.caves.choosing import Chosen
from hero_tools.checker.solutions import script_level
from hero_tools.solver.attempts import Job, Result

ROUTE = re.compile(rb"^# Route: (\[.*\])", re.MULTILINE)


class Task(NamedTuple):
    """A level to solve under a preset."""

    chosen: Chosen
    preset: str
    settings: Mapping[str, str]

    @property
    def path(self) -> Path:
        """Where its solution is kept."""
        return self.chosen.project.solution(self.chosen.level, self.preset)

    def job(self, seconds: float) -> Job:
        """The search for it."""
        content = self.chosen.project.content(self.preset, self.settings)
        return Job(content, self.chosen.number, seconds, self._old_rooms())

    def _old_rooms(self) -> set[int]:
        """The rooms of the stored route: this preset's, or else another's."""
        project, level = self.chosen.project, self.chosen.level
        for preset in self.preset, *project.presets:
            with suppress(OSError, ValueError):
                if found := ROUTE.search(project.solution(level, preset).read_bytes()):
                    names = json.loads(found[1])
                    return {room for room, name in enumerate(level.room_names) if name in names}
        return set()

    def renumbered(self) -> str:
        """The stored script as it is written, but for its level's present number."""
        document = Document(self.path)
        node, text = document.find("level"), document.text
        number = self.chosen.project.listed_number(self.chosen.level)
        return f"{text[: node.start_mark.index]}{number}{text[node.end_mark.index :]}"

    def text(self, result: Result, folder: Path | None) -> str:
        """The script of a result, for a file in a folder."""
        project, level = self.chosen.project, self.chosen.level
        script = Script(result.inputs, script_level(project, level), self.preset, self.settings)
        names = [level.room_names[room] for room, _ in groupby(room for room, _, _ in result.route)]
        return f"# Route: {json.dumps(names)}\n{dump_script(script, project.rules, folder)}"


def describe(result: Result, level: LevelFile) -> str:
    """A result in a line."""
    if result.solved:
        return f"solved in {len(result.route) - 1} frames, with {result.fuel} of fuel left"
    if not result.progress:
        return "not found; the search saw no way from the start, and `hero check` may say why"
    room, x, y = result.route[-1]
    place = f"{level.room_names[room]!r} at x = {x}, y = {y}, with {result.fuel} of fuel"
    return f"not found; the search got {int(100 * result.progress)}% of the way, to {place}"
