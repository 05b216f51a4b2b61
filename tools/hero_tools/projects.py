"""Starting a project, as a copy of one that comes with the kit."""

from contextlib import suppress
from pathlib import Path

import hero_examples
from hero_py.content import SHIPPED, load_project
from hero_py.content.editing.splicing import rewrite
from hero_py.content.editing.tree import parse, thawed
from hero_py.ruleset import cave_rules
from hero_tools import filetypes
from hero_tools.errors import UsageError
from hero_tools.saving import save
from hero_tools.trust import trust

Files = dict[Path, bytes]
"""The files of a new project, by their paths within it."""

GAME = Path("game.yaml")
SPRITES = Path("sprites.yaml")
EXAMPLES = Path(hero_examples.__file__).parent
EMPTY_GAME = b"""\
format: 1
title: My caves
levels:
  - 01-first-cave.yaml
"""
FIRST_LEVEL = b"""\
format: 1
name: First cave
start: {room: entrance, x: -70, y: -49}
rooms:
  entrance:
    cave:
      - [[-100, -60], [100, -60], [100, 30], [70, 60], [-70, 60], [-100, 30], [-100, -60]]
    miner: {x: 70, y: -54}
"""
FIRST_SOLUTION = "format: 1\nlevel: 1\npreset: {}\ninputs:\n  - 200 right\n"


def examples() -> list[str]:
    """The names of the example games."""
    return sorted(path.parent.name for path in EXAMPLES.glob("*/game.yaml"))


def create_project(folder: Path, template: str = "shipped", rules: bool = False) -> None:
    """Make a project from `shipped`, `empty` or an example, with H.E.R.O.'s `rules` if wanted.

    No file is overwritten, and until it is whole it is no project.
    """
    files = _template(template)
    if rules:
        source = next(iter(cave_rules().files.values())).parent
        files |= {"rules" / name: data for name, data in _files_in(source, ".py").items()}
        files[GAME] = files[GAME].replace(b"levels:", b"rules: rules\nlevels:", 1)
    for name, data in files.items():
        if (path := folder / name).exists() and (name == GAME or path.read_bytes() != data):
            raise UsageError(f"{path} is in the way; choose a new or empty folder")
    fresh = not any(path for path in folder.rglob("*.py") if path.relative_to(folder) not in files)
    for name in sorted(files, key=GAME.__eq__):
        save(folder / name, files[name], filetypes.OWN_FILE)
    if fresh:  # Python that was there already is not ours to vouch for.
        with suppress(OSError):  # The user will then be asked.
            trust(folder)


def _template(name: str) -> Files:
    if name == "shipped":
        return _files_in(SHIPPED, ".yaml")
    if name == "empty":
        shared = map(Path, ("sounds.yaml", "tuning.yaml"))
        files = {name: (SHIPPED / name).read_bytes() for name in shared}
        files[SPRITES] = _without_logo(SHIPPED / SPRITES)
        for preset in load_project().presets:
            solution = FIRST_SOLUTION.format(preset).encode()
            files[Path(f"solutions/01-first-cave.{preset}.yaml")] = solution
        return files | {GAME: EMPTY_GAME, Path("01-first-cave.yaml"): FIRST_LEVEL}
    return _files_in(EXAMPLES / name, ".yaml", ".py")


def _without_logo(path: Path) -> bytes:
    """A file of sprites with its logo taken out, so that the game shows its own title."""
    text = path.read_text()
    art = thawed(parse(text, path).value)
    del art["sprites"]["logo"]
    return rewrite(text, art, path).encode()


def _files_in(folder: Path, *suffixes: str) -> Files:
    paths = (path for path in sorted(folder.rglob("[!.]*")) if path.suffix in suffixes)
    return {path.relative_to(folder): path.read_bytes() for path in paths}
