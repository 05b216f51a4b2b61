"""What the windows ask of a game beyond its rules, with answers that suit any game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hero_py.content import Project, Script
from hero_py.game import Game
from hero_py.layout import Values
from hero_py.picture import Stroke
from hero_py.ruleset import Content
from hero_tools.hooks import hooks_for

if TYPE_CHECKING:
    from hero_tools.tune.figures import Figure
    from hero_tools.tune.runs import Runs

Rows = Sequence[tuple[str, str]]
MOST_READINGS = 24


class PlayHooks:
    """The hooks of a game of which nothing is known but its declarations."""

    brief_keys: Rows = (("Arrows", "stick"), ("{a} {s} {d} {f}", "buttons 1 to 4"))
    game_keys: Rows = (*brief_keys, ("Space", "button 1"))
    playtest_keys: Rows = (("{i}, {c}", "show state, cycles"),)
    """Those that not every game has."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.layout = project.rules.layout

    # Going on from a state

    def carry_over(self, values: Values, old: Project, content: Content) -> Values:
        """A state of an earlier version of the project, as near as can be in this one.

        A field that still exists keeps its value, if it still can. Any other is as at power-on.
        """
        carried = self.layout.named(Game(content).snapshot())
        for before, value in zip(old.rules.layout.fields, values, strict=True):
            if before.name in carried:
                field = self.layout.fields[self.layout.index[before.name]]
                if field.names and before.names:
                    value = field.names.__members__.get(before.names(value).name, -1)
                if field.admits(value):
                    carried[field.name] = value
        return tuple(carried.values())

    def opening(self, values: Values, script: Script, content: Content) -> Script:
        """A script like this one that starts from a state, naming only the fields that it must."""
        script = replace(script, state={})
        given = hooks_for(self.project).first_state(script, content, False)
        fields = zip(self.layout.index, values, given or Game(content).snapshot(), strict=True)
        return replace(script, state={name: int(now) for name, now, was in fields if now != was})

    def jump(
        self, state: Any, opening: Script, settings: Mapping[str, str], levels: int, rooms: int
    ) -> Script | None:
        """The start of a run so many levels or rooms on, or with neither, of this run again."""
        return None if levels or rooms else Script(preset=opening.preset, settings=settings)

    # Scores

    def score(self, state: Any) -> int | None:
        """The score, if the game has one that the kit should keep and a player is making it."""
        return None

    def with_high_score(self, values: Values, score: int) -> Values:
        """A state that shows a high score."""
        return values

    def score_place(self) -> Path:
        """The path that a high score belongs to."""
        return self.project.folder

    def between_games(self, state: Any) -> bool:
        """Whether no game is going on, so that the next will have had no help."""
        return False

    def pause(self, state: Any) -> int:
        """The controls that pause the game now, if any do."""
        return 0

    # Overlays

    def whereabouts(self, state: Any) -> str:
        """The part of the game that the player is in."""
        return ""

    def readings(self, values: Values, state: Any) -> Rows:
        """The fields that a playtester asks about."""
        row = hooks_for(self.project).describe(values)
        keys = sorted(row, key=lambda key: "[" in key)[:MOST_READINGS]
        return [(key, str(row[key])) for key in keys]

    def boxes(self, content: Content, state: Any) -> Iterable[Stroke]:
        """The boxes that the rules test."""
        return ()

    def solids(self, content: Content, state: Any) -> Iterable[Stroke]:
        """All that is solid."""
        return ()

    # Tuning

    def figures(self) -> Sequence[Figure]:
        """What a tuning means in play."""
        return ()

    def runs(self) -> Runs:
        """A record of the tuner's runs, for its curves and its ghost."""
        from hero_tools.tune.runs import Runs

        return Runs(self.project.rules)

    def run_is_over(self, state: Any) -> bool:
        """Whether the tuner should start a new run."""
        return False
