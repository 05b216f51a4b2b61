"""Saving a tuning as a preset, by changing no more of `tuning.yaml` than that takes."""

from __future__ import annotations

import json
from dataclasses import asdict

from hero_py.content import SHIPPED, TUNING_KEYS, Project
from hero_py.content.document import Document
from hero_py.content.editing.splicing import rewrite_exactly
from hero_py.content.editing.tree import branch, parse, thawed
from hero_py.content.presets import read_presets
from hero_py.rules.tuning import Tuning
from hero_tools import filetypes
from hero_tools.errors import UsageError
from hero_tools.saving import save

READ_ONLY = "The shipped project is never changed: 'hero init DIR' makes one of your own."


def save_preset(project: Project, name: str, tuning: Tuning) -> None:
    """Add a preset or change one. Every other keeps its values, even if it borrows from this."""
    if project.folder == SHIPPED:
        raise UsageError(READ_ONLY)
    name = name.strip().casefold()
    if not name:
        raise UsageError("A preset needs a name.")
    document = Document(project.folder / "tuning.yaml")
    present = read_presets(document, project.art).tunings
    data = thawed(parse(document.text, document.path).value)
    values, before = branch(data["presets"], name), present.get(name)
    for key, value in asdict(tuning).items():
        if getattr(before, key, None) != value:
            values[key] = TUNING_KEYS[key].spell(value)
    text = rewrite_exactly(document.text, data, document.path)
    read_presets(Document(document.path, text), project.art)
    save(
        document.path,
        text.encode(json.detect_encoding(document.path.read_bytes())),
        filetypes.PROJECT_FILE,
    )
