"""JSON Schemas of the files, for text editors: `python -m hero_py.content.schemas docs/schemas`."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from hero_py.content.caves.art import art_file
from hero_py.content.caves.levels import level_file
from hero_py.content.caves.outlines import outlines_file
from hero_py.content.caves.project import cues_of, shipped_sounds
from hero_py.content.field_maps import field_map_file
from hero_py.content.loading import GAME
from hero_py.content.presets import tuning_file
from hero_py.content.scripts import script_file
from hero_py.content.sounds import sounds_file
from hero_py.ruleset import cave_rules

DIALECT = "http://json-schema.org/draft-07/schema#"


def schemas() -> dict[str, str]:
    """The text of each schema, by its file's name."""
    rules = cave_rules()
    files = {
        "fields": field_map_file(rules),
        "game": GAME,
        "level": level_file(rules),
        "outlines": outlines_file(rules),
        "script": script_file(rules),
        "sounds": sounds_file(cues_of(rules), shipped_sounds()),
        "sprites": art_file(rules),
        "tuning": tuning_file(rules.tuning),
    }
    return {
        f"{name}.json": json.dumps({"$schema": DIALECT, "title": name, **form.schema()}) + "\n"
        for name, form in files.items()
    }


if __name__ == "__main__":
    for name, text in schemas().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
