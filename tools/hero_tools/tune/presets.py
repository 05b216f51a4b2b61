"""Saving a tuning as a preset, by changing no more of `tuning.yaml` than that takes."""

from __future__ import annotations

import json

from hero_py.content import SHIPPED, Project, load_project
from hero_py.content.document import Document
from hero_py.content.editing.splicing import rewrite_exactly
from hero_py.content.editing.tree import branch, parse, thawed
from hero_py.content.presets import read_presets, spelt
from hero_py.ruleset import Tuning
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
    path = project.folder / "tuning.yaml"
    exists = path.exists()
    document = Document(path, None if exists else "format: 1\npresets:\n")
    present = read_presets(document, project.rules).tunings if exists else {}
    data = thawed(parse(document.text, path).value)
    values, before = branch(branch(data, "presets"), name), spelt(present.get(name))
    for key, text in spelt(tuning).items():
        if before.get(key) != text:
            values[key] = text
    text = rewrite_exactly(document.text, data, path)
    load_project(project.folder, {path: text})
    encoding = json.detect_encoding(path.read_bytes()) if exists else "utf-8"
    save(path, text.encode(encoding), filetypes.PROJECT_FILE)
