"""JSON Schemas of the files, for text editors: `python -m hero_py.content.schemas docs/schemas`."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from hero_py.content.caves.art import SPRITES
from hero_py.content.caves.levels import LEVEL
from hero_py.content.caves.outlines import OUTLINES
from hero_py.content.presets import TUNING
from hero_py.content.project import GAME
from hero_py.content.scripts import SCRIPT
from hero_py.content.sounds import SOUNDS

FILES = {
    "game": GAME,
    "level": LEVEL,
    "outlines": OUTLINES,
    "script": SCRIPT,
    "sounds": SOUNDS,
    "sprites": SPRITES,
    "tuning": TUNING,
}
DIALECT = "http://json-schema.org/draft-07/schema#"


def schemas() -> dict[str, str]:
    """The text of each schema, by its file's name."""
    return {
        f"{name}.json": json.dumps({"$schema": DIALECT, "title": name, **form.schema()}) + "\n"
        for name, form in FILES.items()
    }


if __name__ == "__main__":
    for name, text in schemas().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
