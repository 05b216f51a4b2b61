"""A project: a folder of files that together make a game."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import hero_levels
from hero_py.content.caves.art import Art, lettering_fault, read_art
from hero_py.content.caves.levels import LevelFile, LevelReader
from hero_py.content.caves.outlines import BYTE, OUTLINES, Cave
from hero_py.content.document import Document, Rejected, read_text
from hero_py.content.forms import Fields, File, ListOf
from hero_py.content.memo import Memo
from hero_py.content.presets import read_presets, tuned
from hero_py.content.problems import ContentError, Problem, refusal, unknown
from hero_py.content.scalars import Number, T, Text
from hero_py.content.scripts import FileName, Run, load_script
from hero_py.content.sounds import read_sounds
from hero_py.rules.atlas import MOST_LEVELS, Content, Move, Preset
from hero_py.rules.sound import Sound
from hero_py.rules.tuning import Tuning

SHIPPED = Path(hero_levels.__file__).resolve().parent
GAME = File(
    "the game file",
    {"title": Text(), "levels": ListOf(FileName(), "a level's file", MOST_LEVELS, least=1)},
    {"demo": Number(range(1, MOST_LEVELS + 1))},
)
READINGS = Memo(2 * MOST_LEVELS)
"""What files were found to say, so that an edit reads only what it touches."""


@dataclass(frozen=True, eq=False)
class Project:
    """All that a project's files say, checked. Its paths are absolute."""

    folder: Path
    title: str
    levels: tuple[LevelFile, ...] = field(repr=False)
    presets: Mapping[str, Tuning] = field(repr=False)
    """By name, in small letters."""
    default_preset: str
    art: Art = field(repr=False)
    sounds: tuple[Sound, ...] = field(repr=False)
    outlines: Mapping[str, Cave] = field(repr=False)
    outline_files: Mapping[str, Path] = field(repr=False)
    """The file in which each shared outline is written."""
    documents: Mapping[Path, Document] = field(repr=False)
    listed: tuple[Path, ...] = field(repr=False)
    """The levels that `game.yaml` lists, whether or not they are in this game."""
    demo_level: int | None = None
    demos: Mapping[str, tuple[Move, ...]] = field(default_factory=dict, repr=False)

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file that it was made from."""
        demos = [self.solution(self.demo_level, name) for name in self.demos if self.demo_level]
        return (*self.documents, *demos)

    def level(self, number: int) -> LevelFile:
        """A level, counted from 1."""
        if not 1 <= number <= len(self.levels):
            raise refusal(f"there is no level {number}; the last is {len(self.levels)}")
        return self.levels[number - 1]

    def listed_number(self, level: LevelFile) -> int | None:
        """A level's number in `game.yaml`, if it is listed there."""
        return self.listed.index(level.path) + 1 if level.path in self.listed else None

    def preset_name(self, preset: str | None) -> str:
        """A preset's key in `presets`, from its name in any letter case. None is the default."""
        if preset is not None and preset.casefold() not in self.presets:
            raise refusal(unknown("preset", preset, self.presets))
        return self.default_preset if preset is None else preset.casefold()

    def with_level_file(self, path: str | Path, text: str | None = None) -> Project:
        """A game of this one level, read afresh from its file or from `text`."""
        document = Document(Path(path).resolve(), text)
        level = LevelReader(self.art, self.outlines).read(document)
        others = {each.path for each in self.levels}
        kept = {file: each for file, each in self.documents.items() if file not in others}
        documents = kept | {level.path: document}
        return replace(self, levels=(level,), documents=documents, demo_level=None, demos={})

    def content(
        self, preset: str | None = None, settings: Mapping[str, str] | None = None
    ) -> Content:
        """The game, starting with this preset, which `settings` change."""
        chosen = self.preset_name(preset)
        tunings = {**self.presets, chosen: tuned(self.presets[chosen], settings or {})}
        return Content(
            levels=tuple(each.level for each in self.levels),
            presets=tuple(
                Preset(name.upper(), tuning, self.demos.get(name, ()))
                for name, tuning in tunings.items()
            ),
            first_preset=list(tunings).index(chosen),
            demo_level=(self.demo_level or 1) - 1,
            sprites=self.art.sprites,
            looks=self.art.looks,
            font=self.art.font,
            sounds=self.sounds,
        )

    def solution(self, level: int | LevelFile, preset: str | None = None) -> Path:
        """Where a level's solution is kept. That of a level from elsewhere is kept beside it."""
        path = (self.level(level) if isinstance(level, int) else level).path
        folder = self.folder if path in self.listed else path.parent
        return folder / "solutions" / f"{path.stem}.{self.preset_name(preset)}.yaml"


class _Shelf:
    """Opens a project's files, and gathers the problems of them all."""

    def __init__(self, texts: Mapping[Path, str]) -> None:
        self.texts = {path.resolve(): text for path, text in texts.items()}
        self.documents: dict[Path, Document] = {}
        self.problems: list[Problem] = []

    def read(
        self, path: Path, reader: Callable[[Document], T], basis: Iterable[Path] | None = None
    ) -> T | None:
        """Given its `basis`, the other files that the reader depends on, it is remembered."""

        def make() -> tuple[Document, T]:
            document = Document(path, text)
            return document, reader(document)

        try:
            text = self.texts.get(Path(os.path.realpath(path)))
            text = read_text(path) if text is None else text
            if basis is None or self.problems:
                document, result = make()
            else:
                key = path, text, *(self.documents[each].text for each in basis)
                document, result = READINGS.recall(key, make)
        except ContentError as error:
            self.problems += error.problems
        except Rejected:
            pass
        else:
            self.documents[path] = document
            self.problems += document.sorted_problems()
            return result
        return None

    def read_game(self, document: Document) -> Fields:
        """The good keys of `game.yaml`, with only those `levels` that are there to be read."""
        game = GAME.open(document)
        if "levels" not in game:
            return game
        if len(game["levels"]) < len(document.find("levels").value):
            game["levels"] = ()
            return game
        if game.get("demo", 1) > len(game["levels"]):
            game.complain("demo", f"there is no level {game['demo']} to demonstrate")
        found: dict[str, Path] = {}
        for index, name in enumerate(game["levels"]):
            path = Path(os.path.realpath(document.path.parent / name))
            if path.stem.casefold() in found:
                cause = f"two levels' files are called {path.stem!r}, and would share solutions"
            elif path not in self.texts and not os.path.isfile(path):  # noqa: PTH113 (it never raises)
                cause = f"there is no file {name.as_posix()!r}"
            else:
                found[path.stem.casefold()] = path
                continue
            document.complain(document.find("levels", index), cause)
        game["levels"] = tuple(found.values())
        return game

    def read_outlines(self, folder: Path) -> tuple[dict[str, Cave] | None, dict[str, Path]]:
        """The shared outlines, unless one is broken, and the file of each."""
        caves: dict[str, Cave] = {}
        files: dict[str, Path] = {}

        def read_file(document: Document) -> dict[str, Cave]:
            named = OUTLINES.open(document).get("outlines", {})
            for name in named.keys() & caves:
                named.complain(name, f"outline {name!r} is also in {files[name].name}")
            return dict(named)

        before = len(self.problems)
        for path in sorted(
            {*folder.glob("outlines.yaml"), *folder.glob("outlines/*"), *self.texts}
        ):
            shared = path == folder / "outlines.yaml" or path.parent == folder / "outlines"
            if shared and path.suffix.lower() in (".yaml", ".yml") and path.name[0] != ".":
                found = self.read(path, read_file, dict.fromkeys(files.values())) or {}
                caves |= found
                files |= dict.fromkeys(found, path)
        return caves if len(self.problems) == before else None, files


def _demo(solution: Path, texts: Mapping[Path, str]) -> tuple[Move, ...]:
    """The first moves of a solution, or none if the attract mode could not follow it."""
    try:
        script = load_script(solution, texts.get(solution))
    except ContentError:
        return ()
    runs = [run for run in script.inputs if isinstance(run, Run)]
    if script.settings or script.room or script.state or len(runs) < len(script.inputs):
        return ()
    moves = [
        Move(min(left, BYTE), run.controls)
        for run in runs[:BYTE]
        for left in range(run.frames, 0, -BYTE)
    ]
    return tuple(moves[:BYTE])


def is_project(folder: str | Path) -> bool:
    """Whether a folder holds a project."""
    return (Path(folder) / "game.yaml").is_file()


def load_project(
    folder: str | Path | None = None,
    texts: Mapping[Path, str] | None = None,
    level: str | Path | None = None,
) -> Project:
    """Read a project, by default the shipped one. ContentError has the problems of all its files.

    `texts` stand in for files, as unsaved edits do. With the path of a `level` it is a game of
    that level alone, and the other levels are not read.
    """
    folder = SHIPPED if folder is None else Path(folder).resolve()
    shelf = _Shelf(texts or {})
    if not is_project(folder) and folder / "game.yaml" not in shelf.texts:
        raise refusal("this is not a project: it has no game.yaml", folder)
    game = shelf.read(folder / "game.yaml", shelf.read_game)
    sprites = folder / "sprites.yaml"
    art = shelf.read(sprites, read_art, [])
    presets = shelf.read(folder / "tuning.yaml", partial(read_presets, art=art), [sprites])
    sounds = shelf.read(folder / "sounds.yaml", read_sounds, [])
    outlines, outline_files = shelf.read_outlines(folder)
    reader = LevelReader(art, outlines)
    listed = game.get("levels", ()) if game else ()
    paths = listed if level is None else [Path(level).resolve()]
    basis = [sprites, *dict.fromkeys(outline_files.values())]
    levels = [shelf.read(path, reader.read, basis) for path in paths]
    if game and "title" in game and (fault := lettering_fault(game["title"], art)):
        shelf.problems.append(Problem(game.document.path, game.document.line("title"), fault))
    if shelf.problems:
        raise ContentError(shelf.problems)
    assert game and art and presets and sounds and outlines is not None
    project = Project(
        folder=folder,
        title=game["title"],
        levels=tuple(each for each in levels if each),
        presets=presets.tunings,
        default_preset=presets.default,
        art=art,
        sounds=sounds,
        outlines=outlines,
        outline_files=outline_files,
        documents=shelf.documents,
        listed=listed,
    )
    if level is not None or "demo" not in game:
        return project
    solutions = {name: project.solution(game["demo"], name) for name in project.presets}
    demos = {name: _demo(path, shelf.texts) for name, path in solutions.items()}
    found = {name: moves for name, moves in demos.items() if moves}
    return replace(project, demo_level=game["demo"], demos=found)
