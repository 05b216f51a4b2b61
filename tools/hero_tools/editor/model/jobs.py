"""What the workers run. Each job takes the unsaved texts, and gives something that pickles."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hero_py import Game
from hero_py.content import ContentError, Problem, Project, Script, load_project
from hero_py.content.caves import CaveProject, as_caves
from hero_py.importing import OFFERED
from hero_py.layout import Values
from hero_tools import filetypes
from hero_tools.cartridge import Cartridge, RomGame, build, calibration_for
from hero_tools.cartridge.export import sources, write_sources
from hero_tools.cartridge.symbols import save_cartridge
from hero_tools.caves import space
from hero_tools.caves.choosing import Chosen
from hero_tools.caves.maps.rock import hollow
from hero_tools.caves.maps.things import watch
from hero_tools.checker import check_level
from hero_tools.debugger import ConsoleTarget, PythonTarget, Target
from hero_tools.editor.model.figures import Point
from hero_tools.editor.model.room import outline_files
from hero_tools.editor.model.workspace import Location, Workspace
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback
from hero_tools.saving import save
from hero_tools.solver import TIME_LIMIT, solve
from hero_tools.solver.stored import Task, describe
from hero_tools.workers import tell
from transpile.asm import TooBigError
from transpile.errors import SourceError

Patrols = Mapping[Point, Sequence[Point]]
PATROL_FRAMES = 500
"""Long enough for the slowest flier to cross a room and come back."""
Route = Sequence[tuple[int, int, int]]
"""The player's room, x and y in each frame."""


class Unsaved(NamedTuple):
    """A project as the editor has it."""

    folder: Path
    texts: dict[Path, str]

    @classmethod
    def of(cls, workspace: Workspace) -> Unsaved:
        return cls(workspace.folder, workspace.texts)

    def load(self, level: Path | None = None) -> Project:
        """The whole game, or one of a level alone, which other levels' faults do not stop."""
        return load_project(self.folder, self.texts, level)

    def caves(self, level: Path | None = None) -> CaveProject:
        return as_caves(self.load(level), "the level editor")

    def choose(self, level: Path) -> Chosen:
        """A level in its game, since its number is drawn too, or alone if another is faulty."""
        with suppress(ContentError, ValueError):
            project = self.caves()
            return Chosen(project, project.listed.index(level) + 1)
        return Chosen(self.caves(level), 1)


@dataclass(frozen=True)
class LevelCheck:
    """What is known of one level. Rooms go by name, with the case folded."""

    problems: list[Problem]
    cycles: dict[str, int] = field(default_factory=dict)
    hollows: dict[str, list[space.Box]] = field(default_factory=dict)
    """The open cave that the player can reach."""
    routes: Mapping[Path, Route] = field(default_factory=dict)
    """How far each stored solution gets."""
    unsolved: Sequence[str] = ()
    """The presets for which a search is all that it lacks."""
    patrols: Mapping[str, Patrols] = field(default_factory=dict)
    """In each room, everywhere that a thing goes, by where it starts."""


class CartridgeSize(NamedTuple):
    """The whole cartridge's bytes, unless the problems of some file stop it being built."""

    size: int | None
    """Of its fuller bank, if it has two."""
    problems: list[Problem]
    banks: int = 1


class Trial(NamedTuple):
    """A game that is ready to play."""

    project: Project
    preset: str | None
    start: Values | None
    on_rom: bool
    cartridge: Cartridge | None
    """None on the console too if the game is too big, and is built a level at a time as it goes."""

    def target(self) -> Target:
        """It, on its first frame, under the debugger."""
        content, cartridge = self.project.content(self.preset), self.cartridge
        game = RomGame(content, cartridge=cartridge) if self.on_rom else Game(content)
        if self.start:
            game.restore(self.start)
        if isinstance(game, Game):
            return PythonTarget(game, self.project)
        return ConsoleTarget.of_game(game, self.project)


class Found(NamedTuple):
    """What a search came to, and the file that would store it."""

    verdict: str
    route: Route
    path: Path
    text: str | None


def measure(unsaved: Unsaved) -> CartridgeSize:
    """Build the whole game."""
    try:
        project = unsaved.load()
        cartridge = build(project.content(), calibration_for(), project.title)
        return CartridgeSize(max(cartridge.bank_bytes), [], cartridge.banks)
    except ContentError as error:
        return CartridgeSize(None, list(error.problems))
    except SourceError as error:
        return CartridgeSize(None, [Problem(None, None, str(error))])


def check(unsaved: Unsaved, path: Path) -> LevelCheck:
    """Load and check a level."""
    try:
        project, number = unsaved.choose(path)
    except ContentError as error:
        return LevelCheck(list(error.problems))
    report = check_level(project, number, texts=unsaved.texts)
    level = report.level
    reach = space.open_space(level.level, space.player_size(project.art.sprites))
    names = [name.casefold() for name in level.room_names]
    hollows = {
        name: hollow(level.drawing(room)[0], reach.rooms[room]) for room, name in enumerate(names)
    }
    problems = report.problems
    routes = {project.solution(level, name): each.route for name, each in report.solutions.items()}
    sound = not any(problem.file == path for problem in problems)
    unsolved = [name for name, each in report.solutions.items() if sound and not each.works]
    game = Game(project.content())
    patrols: dict[str, Patrols] = {
        name: {(s.thing.x, s.thing.y): s.places for s in watch(game, number, room, PATROL_FRAMES)}
        for room, name in enumerate(names)
    }
    cycles = dict(zip(names, report.cycles, strict=True))
    return LevelCheck(problems, cycles, hollows, routes, unsolved, patrols)


def prepare(unsaved: Unsaved, room: Location | None, preset: str | None, on_rom: bool) -> Trial:
    """Make a level ready to play from one of its rooms, or with none the game from power-on."""
    project, number = unsaved.load(room.path if room else None), 1
    if room and isinstance(project, CaveProject):
        # Copies of the level stand for those before it: it keeps its number, and builds as fast.
        number = project.listed_number(project.level(1)) or 1
        project = replace(project, levels=project.levels * number)
    playback = Playback(project, Script(level=number, room=room.name) if room else Script(), preset)
    cartridge = None
    if on_rom:
        with suppress(TooBigError):
            cartridge = portable(build(playback.content, calibration_for(), project.title))
    light = replace(project, documents={})
    if isinstance(light, CaveProject):
        light = replace(light, outlines={})
    return Trial(light, preset, playback.start, on_rom, cartridge)


def portable(cartridge: Cartridge) -> Cartridge:
    """A cartridge that pickles."""
    return replace(cartridge, find_lines=partial(list, cartridge.lines))


def search(unsaved: Unsaved, path: Path, preset: str | None) -> Found:
    """Run the solver on a level, and tell its progress in hundredths."""
    project = unsaved.caves(path)
    task = Task(Chosen(project, 1), project.preset_name(preset), {})
    told = -1

    def cancelled(progress: float) -> bool:
        nonlocal told
        if told != (told := int(100 * progress)):
            tell(told)
        return False

    result = solve(*task.job(TIME_LIMIT), cancelled)
    text = task.text(result, task.path.parent) if result.solved else None
    return Found(describe(result, project.level(1)), result.route, task.path, text)


def copy_for_viewer(workspace: Workspace, level: Path, folder: Path) -> Path:
    """Write a project of one level as it now is, outlines and art too. Gives the level's copy."""
    own = [workspace.folder / f"{name}.yaml" for name in ("sprites", "sounds", "tuning")]
    for path in {*own, *outline_files(workspace).values()}:
        save(
            folder / path.relative_to(workspace.folder),
            workspace.text(path) or "",
            filetypes.OWN_FILE,
        )
    save(copy := folder / "level" / level.name, workspace.text(level) or "", filetypes.OWN_FILE)
    game: dict[str, object] = {"format": 1, "title": "3D", "levels": [f"level/{level.name}"]}
    if own_rules := OFFERED.get(workspace.rules.package):
        game["rules"] = "rules"
        for path, text in own_rules.texts.items():
            save(folder / "rules" / path.relative_to(own_rules.path), text, filetypes.OWN_FILE)
    save(folder / "game.yaml", json.dumps(game, ensure_ascii=False), filetypes.OWN_FILE)
    return copy


def export_cartridge(unsaved: Unsaved, path: Path) -> str:
    """Write the whole game's cartridge and its symbols."""
    project = unsaved.load()
    cartridge = build(project.content(), calibration_for(), project.title)
    save_cartridge(cartridge, path)
    return f"Wrote {path}: {len(cartridge.rom):,} bytes"


def export_sources(unsaved: Unsaved, folder: Path) -> str:
    """Write the whole game's C and assembly."""
    project = unsaved.load()
    files = sources(project, calibration_for(), hooks_for(project).levels)
    write_sources(files, folder)
    return f"Wrote {len(files)} files to {folder}"
