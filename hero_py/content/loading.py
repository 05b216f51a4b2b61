"""Finding a project, and loading it.

`game.yaml` decides what a project is. With `levels` it is a game of caves, which H.E.R.O.'s rules
play, or its own copy of them. With only `rules` it is another game altogether. The rules are loaded
first, since they declare what the other files may say.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import hero_levels
from hero_py.content.document import Document
from hero_py.content.forms import Fields, File, ListOf
from hero_py.content.own_rules import explained, read_rules, run_rules
from hero_py.content.presets import default_presets, read_presets, tuning_keys
from hero_py.content.problems import Problem, refusal
from hero_py.content.project import Project, Reader
from hero_py.content.scalars import FileName, Number, Text
from hero_py.content.scripts import MOST_LEVELS, Script, read_script
from hero_py.content.sounds import read_sounds
from hero_py.content.sprites import declared_names, read_sprites
from hero_py.importing import OFFERED, RuleFiles
from hero_py.kit import Sound, Sprite
from hero_py.layout import declarations
from hero_py.ruleset import CaveRuleset, Ruleset, cave_rules

SHIPPED = Path(hero_levels.__file__).resolve().parent
GAME = File(
    "the game file",
    {"title": Text()},
    {
        "rules": FileName(),
        "levels": ListOf(FileName(), "a level's file", MOST_LEVELS, least=1),
        "demo": Number(range(1, MOST_LEVELS + 1)),
    },
)


def is_project(folder: str | Path) -> bool:
    """Whether a folder holds a project."""
    return os.path.isfile(Path(folder, "game.yaml"))  # noqa: PTH113 (it never raises)


def project_above(path: Path) -> Path | None:
    """The nearest project at or above a path. The search enters no folder of another user."""
    start = Path(os.path.realpath(path if os.path.isdir(path) else path.parent))  # noqa: PTH112
    for folder in start, *start.parents:
        if folder != start and _belongs_to_another(folder):
            break
        if is_project(folder):
            return folder
    return None


def load_rules(
    folder: str | Path | None = None, texts: Mapping[Path, str] | None = None
) -> Ruleset:
    """A project's rules alone, by default the shipped ones. Its own are run."""
    return _open(folder, texts or {})[2]


def load_project(
    folder: str | Path | None = None,
    texts: Mapping[Path, str] | None = None,
    level: str | Path | None = None,
) -> Project:
    """Read a project, by default the shipped one. ContentError has the problems of all its files.

    If it has rules of its own, they are run. `texts` stand in for files, as unsaved edits do. With
    the path of a `level` it is a game of that level alone, and the other levels are not read.
    """
    reader, game, rules = _open(folder, texts or {})
    if isinstance(rules, CaveRuleset):
        from hero_py.content.caves.project import read_caves

        return read_caves(reader, game, rules, level)
    if level is not None:
        raise refusal(f"only a game of caves has levels, and {game.get('title')} is not one")

    tuning = reader.folder / "tuning.yaml"
    if reader.has(tuning):
        presets = reader.read(tuning, partial(read_presets, rules=rules), [])
    else:
        presets = default_presets(rules, tuning)
    parts = {}
    for name, read in ("sprites", read_sprites), ("sounds", read_sounds):
        record, path = rules.parts.get(name), reader.folder / f"{name}.yaml"
        if record and reader.has(path):
            parts[name] = reader.read(path, partial(read, record), [])
        elif record:
            cause = f"the rules declare these {name}: {', '.join(declarations(record))}"
            reader.problems.append(Problem(path, None, f"there is no such file, and {cause}"))
    reader.finish()
    assert presets
    project = Project(
        folder=reader.folder,
        title=game["title"],
        rules=rules,
        presets=presets.tunings,
        default_preset=presets.default,
        documents=reader.documents,
        parts=parts,
    )
    with explained(OFFERED[rules.package]):
        rules.check_power_on(project.content())
    return project


def load_script(path: str | Path, text: str | None = None, rules: Ruleset | None = None) -> Script:
    """Read a script, from `text` if it is given. Raises ContentError.

    By default it is read for the rules of the project that it lies in, or else the shipped ones.
    """
    return read_script(rules or load_rules(project_above(Path(path))), Path(path), text)


def _belongs_to_another(folder: Path) -> bool:
    try:
        return hasattr(os, "getuid") and folder.stat().st_uid != os.getuid()
    except OSError:
        return False


def _open(folder: str | Path | None, texts: Mapping[Path, str]) -> tuple[Reader, Fields, Ruleset]:
    """Read `game.yaml`, and load the rules that it names."""
    reader = Reader(SHIPPED if folder is None else Path(folder).resolve(), texts)
    path = reader.folder / "game.yaml"
    if not is_project(reader.folder) and path not in reader.texts:
        raise refusal("this is not a project: it has no game.yaml", reader.folder)
    game = reader.read(path, _read_game)
    if game is None or ("rules" in game.pairs and reader.problems):
        reader.finish()
    assert game is not None
    rules = _own_rules(reader, game) if "rules" in game else cave_rules()
    reader.package = rules.package
    return reader, game, rules


def _read_game(document: Document) -> Fields:
    game = GAME.open(document)
    if "levels" not in game.pairs:
        if "rules" not in game.pairs and not document.problems:
            game.complain("", "the game file lacks 'levels', or 'rules' for a game of your own")
        elif "rules" in game.pairs and "demo" in game:
            game.complain("demo", "only a game of caves, which has 'levels', can have a 'demo'")
    return game


def _own_rules(reader: Reader, game: Fields) -> Ruleset:
    path = Path(os.path.normpath(reader.folder / game["rules"]))
    if not (os.path.isdir(path) or (path.suffix == ".py" and reader.has(path))):  # noqa: PTH112
        cause = f"there is no Python file or folder {game['rules'].as_posix()!r}"
        reader.problems.append(Problem(game.document.path, game.document.line("rules"), cause))
        reader.finish()
    files = read_rules(path, reader.texts)
    rules = run_rules(reader.folder, files, "levels" in game.pairs)
    _check_declarations(rules, files)
    return rules


def _check_declarations(rules: Ruleset, files: RuleFiles) -> None:
    """Whatever the files' readers will ask of the rules is asked here, where faults get a line."""
    with explained(files):
        tuning_keys(rules.tuning)
        if isinstance(rules, CaveRuleset):
            from hero_py.content.caves.project import check_rules

            check_rules(rules)
        for name, kind in ("sprites", Sprite), ("sounds", Sound):
            if name in rules.parts:
                declared_names(rules.parts[name], kind)
