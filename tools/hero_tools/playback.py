"""A script and a project, made ready to run on any machine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from hero_py import Game, Machine, record
from hero_py.content import Change, ContentError, Problem, Project, Script
from hero_py.content.problems import unknown
from hero_py.record import Values
from hero_tools.caves import space
from hero_tools.errors import UsageError


def prepare(
    project: Project,
    scripts: Iterable[Script],
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
    levels: range | None = None,
) -> list[Playback]:
    """Make scripts ready to run, in the whole game or in an excerpt of these `levels`."""
    game = excerpt(project, levels) if levels else project
    return [Playback(game, _renumbered(script, levels), preset, settings) for script in scripts]


def excerpt(project: Project, levels: range) -> Project:
    """A game of some of a project's levels."""
    if not levels:
        raise UsageError(f"the levels {levels.start}-{levels.stop - 1} run backward")
    kept = tuple(project.level(number) for number in levels)
    if project.demo_level is None or project.demo_level not in levels:
        return replace(project, levels=kept, demo_level=None, demos={})
    return replace(project, levels=kept, demo_level=levels.index(project.demo_level) + 1)


def _renumbered(script: Script, levels: range | None) -> Script:
    if not levels or not isinstance(script.level, int):
        return script
    if script.level not in levels:
        raise script.error("level", f"the cartridge has levels {levels[0]} to {levels[-1]} only")
    return replace(script, level=levels.index(script.level) + 1)


class Playback:
    """One run of a script. `preset` and `settings` override the script's own."""

    def __init__(
        self,
        project: Project,
        script: Script,
        preset: str | None = None,
        settings: Mapping[str, str] | None = None,
    ) -> None:
        if isinstance(script.level, Path):
            alone = [level.path for level in project.levels] == [script.level.resolve()]
            if not alone and not script.level.is_file():
                raise script.error("level", f"there is no file {str(script.level)!r}")
            project = project if alone else project.with_level_file(script.level)
        problems: list[Problem] = []
        named = preset or script.preset
        if named and not preset and named not in project.presets:
            problems += script.error("preset", unknown("preset", named, project.presets)).problems
            named = None
        self.project = project
        self.script = script
        self.preset = project.preset_name(named)
        self.overrides = dict(settings or {})
        self.content = project.content(self.preset, {**script.settings, **self.overrides})
        try:
            self.start = self._first_state(keep_preset=preset is not None)
            """The state to write before the first frame. None is power-on, which writes nothing."""
        except ContentError as error:
            problems += error.problems
        if problems:
            raise ContentError(problems)

    def machine(
        self, side: str = "python", console: str = "typical", strict: bool = False
    ) -> Machine:
        """A newly powered machine for this run: `python`, or `rom`."""
        if side == "python":
            return Game(self.content)
        from hero_tools.cartridge import RomGame

        return RomGame(self.content, console, strict, title=self.project.title)

    def controls(self, *machines: Machine) -> Iterator[int]:
        """Each frame's controls. It starts newly powered machines, and retunes them on the way."""
        settings = dict(self.script.settings)
        if self.start:
            for machine in machines:
                machine.restore(self.start)
        for entry in self.script.inputs:
            if isinstance(entry, Change):
                settings[entry.name] = entry.value
                content = self.project.content(self.preset, settings | self.overrides)
                for machine in machines:
                    machine.load(content)
            else:
                yield from repeat(entry.controls, entry.frames)

    def _first_state(self, keep_preset: bool) -> Values | None:
        script = self.script
        if script.level is None and not script.state:
            return None
        game = Game(self.content)
        if script.level is not None:
            number = script.level if isinstance(script.level, int) else 1
            if not 1 <= number <= len(self.project.levels):
                cause = f"there is no level {number}; the last is {len(self.project.levels)}"
                raise script.error("level", cause)
            game.start(number, self._entry(number, script.room) if script.room else None)
        values = dict(zip(record.INDEX, game.snapshot(), strict=True)) | dict(script.state)
        if keep_preset:
            values["preset"] = self.content.first_preset
        self._check_indexes(values)
        return tuple(values.values())

    def _entry(self, number: int, name: str) -> tuple[int, int, int]:
        level = self.project.level(number)
        try:
            room = level.room_index(name)
        except ContentError as error:
            raise self.script.error("room", error.problems[0].cause) from None
        return room, *space.entry(level.level, room, space.player_size(self.content.sprites))

    def _check_indexes(self, values: Mapping[str, int]) -> None:
        """A state may have been saved with other content than this."""
        levels = self.content.levels
        counts = {
            "preset": len(self.content.presets),
            "first_level": len(levels),
            "level": len(levels),
            "room": len(levels[min(values["level"], len(levels) - 1)].rooms),
        }
        for name, count in counts.items():
            if values[name] >= count:
                cause = f"the state's {name} is {values[name]}, but the last is {count - 1}"
                raise self.script.error("state", cause)
