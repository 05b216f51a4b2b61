"""A game as C that any C99 compiler takes: the translated rules, the content, and a pen."""

from __future__ import annotations

from pathlib import Path
from struct import pack

import hero_engine
from hero_py.game import Game
from hero_py.kit.pen import SCREEN, Shape
from hero_py.ruleset import Content, ruleset_of
from hero_tools.cartridge.translating import rom_values, translation
from hero_tools.errors import UsageError
from transpile.py2c.annotations import Kinds
from transpile.py2c.kinds import Record
from transpile.py2c.portable import member_path, write_c

FOLDER = Path(__file__).with_name("c")
MAIN = "portable-main.c"
END, MOVE, LINE = range(3)


def portable_sources(content: Content) -> dict[str, str]:
    """The text of every file, by name. No module of a game can have a name with a `-` in it."""
    rules = ruleset_of(content)
    translated = translation(rules)
    values = rom_values(rules, content).items()
    tables = {name: (Record(type(value), inline=True), value) for name, value in values}
    state, kinds = type(Game(content).state), Kinds([Shape])
    paths = [member_path(state, name, kinds) for name in rules.layout.index]
    fields = "".join(f" \\\n    EACH(state{path})" for path in paths)
    return {
        **translated.files,
        **{path.name: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.[ch]"))},
        "pen.h": (hero_engine.FOLDER / "pen.h").read_text("utf-8"),
        "portable-content.c": write_c({**translated.tables, **tables}, {Shape: _shape_bytes}),
        "portable-fields.h": f"/* The state's fields. */\n#define PORTABLE_FIELDS(EACH){fields}\n",
    }


def _shape_bytes(shape: Shape) -> bytes:
    """A shape as portable-pen.c reads it."""
    points = [(min(at + MOVE, LINE), *it) for path in shape.paths for at, it in enumerate(path)]
    if shape.advance not in range(SCREEN + 1):
        raise UsageError(f"a shape's advance must be a whole number to {SCREEN}")
    if any(max(abs(x), abs(y)) > SCREEN for _, x, y in points):
        raise UsageError(f"a shape must lie within {SCREEN} units of its origin")
    data = b"".join(
        pack(">Bhh", command, round(x * 256), round(y * 256)) for command, x, y in points
    )
    return bytes([int(shape.advance), *data, END])
