"""One recording, read against the project as it is now."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from hero_py.content import Project, Script
from hero_py.content.scalars import form_of
from hero_py.game import Game
from hero_py.layout import Field, Values
from hero_py.ruleset import RulesError
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback
from hero_tools.recordings.states import Table, unpack
from hero_tools.wording import printable

MOST_CHANGES = 6


class Parting(NamedTuple):
    """The first frame at which a replay is not what the player saw."""

    frame: int
    how: str

    def __str__(self) -> str:
        return f"parts from what the player saw at frame {self.frame}: {self.how}"


class History:
    """The states that a script has `recorded`. Frame n is the moment after n steps."""

    def __init__(self, project: Project, script: Script) -> None:
        assert script.recorded
        self.script, self.recorded = script, script.recorded
        self.project = hooks_for(project).project_for(script)
        self.hooks = hooks_for(self.project).for_recordings
        self.layout = self.project.rules.layout
        self.made_on = self.recorded.made_on
        known = [name for name in self.recorded.fields if name in self.layout.index]
        renamed = self.made_on.get("game", {}).get("title") != self.project.title
        if renamed and 2 * len(known) < len(self.recorded.fields):
            raise script.error("recorded", f"this is no recording of {self.project.title}")

    def tables(self) -> Iterator[Table]:
        """The states from frame 0 on, in the layout of the present rules and within its ranges.

        A field that was not recorded is as at power-on. Raises ContentError at a damaged block.
        """
        names, index = self.recorded.fields, self.layout.index
        kept = [column for column, name in enumerate(names) if name in index]
        places = [index[names[column]] for column in kept]
        first = np.array(Game(self.project.content()).snapshot(), np.int64)
        # The spare room of a bounded list holds zeros, whatever its range.
        low = np.array([min(field.allowed[0], 0) for field in self.layout.fields], np.int64)
        high = np.array([max(field.allowed[-1], 0) for field in self.layout.fields], np.int64)
        left = self.script.frames + 1
        for number, block in enumerate(self.recorded.states, 1):
            try:
                recorded = unpack(block, len(names))[:left]
            except ValueError:
                raise self.script.error(
                    "recorded", f"block {number} of states is damaged"
                ) from None
            table = np.tile(first, (len(recorded), 1))
            table[:, places] = recorded[:, kept]
            yield table.clip(low, high)
            if not (left := left - len(table)):
                return

    def state_at(self, frame: int) -> Table:
        """The state at a frame, or the last one if the run is shorter."""
        for table in self.tables():
            state: Table = table[min(frame, len(table) - 1)]
            if (frame := frame - len(table)) < 0:
                break
        return state

    def ending(self) -> str:
        """In words, how the run ended."""
        return self.hooks.in_words(self.state_at(self.script.frames), self.made_on)

    def changes(self, playback: Playback) -> list[str]:
        """In words, how the game of a replay differs from the one that the player had."""
        return list(dict.fromkeys(self.hooks.changes(self.made_on, playback.content)))

    def verdict(self, playback: Playback, parting: Parting | None) -> list[str]:
        """Sentences on what has changed and what comes of it, or none if all is as it was."""
        lines = []
        if changes := self.changes(playback):
            if (more := len(changes) - MOST_CHANGES) > 1:
                changes[MOST_CHANGES:] = [f"and {more} more changes"]
            lines.append(f"Since this run was recorded, {'; '.join(changes)}.")
        if parting:
            lines.append(f"The replay {parting}.")
            lines.append(f"The player's run ended at frame {self.script.frames}, {self.ending()}.")
        elif changes:
            lines.append("It still plays as the player saw it.")
        return [*map(printable, lines)]

    def parting(self, playback: Playback, first: int = 0) -> Parting | None:
        """Run a replay that starts at a frame of the recording, until it is something else."""
        faults: list[RulesError] = []
        replayed = _states(playback, faults)
        seen = [
            column
            for name in self.recorded.fields
            if (column := self.layout.index.get(name)) is not None and self.hooks.is_seen(name)
        ]
        end = 0
        for table in self.tables():
            start, end = end, end + len(table)
            then = table[max(first - start, 0) :]
            rows = [*islice(replayed, len(then))]
            now = np.array(rows, np.int64).reshape(len(rows), table.shape[1])
            start = max(start, first)
            known = self.hooks.renumbered(then[: len(now)], self.made_on)
            differs = (self.hooks.in_play(known) != self.hooks.in_play(now))[:, seen]
            if differs.any():
                row, column = np.argwhere(differs)[0]
                return Parting(start + int(row), self._how(seen[column], then[row], now[row]))
            if len(now) < len(then):
                return Parting(start + len(now), str(faults[0]) if faults else "it has ended")
        return None

    def _how(self, column: int, then: Table, now: Table) -> str:
        field = self.layout.fields[column]
        if field.name in self.hooks.index_fields:
            words = self.hooks.in_words(then, self.made_on), self.hooks.in_words(now, None)
            return "the player was {}, and is now {}".format(*words)
        if not field.admits(int(now[column])):
            return field.complaint(int(now[column]))
        before, after = (_spelt(field, int(state[column])) for state in (then, now))
        return f"{field.name} was {before}, and is now {after}"


def _states(playback: Playback, faults: list[RulesError]) -> Iterator[Values]:
    """The states of a replay from frame 0 on, until it ends or the rules raise."""
    game = Game(playback.content)
    yield playback.start or game.snapshot()
    try:
        for controls in playback.controls(game):
            game.step(controls)
            yield game.snapshot()
    except RulesError as error:
        faults.append(error)


def _spelt(field: Field, value: int) -> str:
    names = {member.value: member.name.lower() for member in field.names or ()}
    return names.get(value, str(value)) if names else form_of(field).spell(value)
