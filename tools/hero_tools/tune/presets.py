"""Saving a tuning as a preset, by changing no more of `tuning.yaml` than that takes."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import asdict

from yaml import Node

from hero_py.content import SHIPPED, TUNING_KEYS, Project
from hero_py.content.document import Document
from hero_py.content.presets import read_presets
from hero_py.rules.tuning import Tuning
from hero_tools.errors import UsageError
from hero_tools.saving import save

READ_ONLY = "The shipped project is never changed: 'hero init DIR' makes one of your own."
ALIAS = re.compile(r"\*[\w-]+")
TRAILING_REMARKS = re.compile(r"(\r?\n[ \t]*(#[^\r\n]*)?)*\Z")


def save_preset(project: Project, name: str, tuning: Tuning) -> None:
    """Add a preset or change one. Every other keeps its values, even if it borrows from this."""
    if project.folder == SHIPPED:
        raise UsageError(READ_ONLY)
    name = name.strip().casefold()
    if not name:
        raise UsageError("A preset needs a name.")
    document = Document(project.folder / "tuning.yaml")
    present = read_presets(document, project.art).tunings
    wanted = {**present, name: tuning}
    if name not in present:
        document = Document(document.path, _with_preset(document, name, tuning))

    for _ in range(len(wanted) * len(TUNING_KEYS) + 1):
        wrong = _first_difference(wanted, read_presets(document, project.art).tunings)
        if not wrong:
            encoding = json.detect_encoding(document.path.read_bytes())
            return save(document.path, document.text.encode(encoding))
        document = Document(document.path, _with_value(document, *wrong))
    raise UsageError(f"Preset '{name}' shares its text with another. Save under a new name.")


def _first_difference(
    wanted: Mapping[str, Tuning], found: Mapping[str, Tuning]
) -> tuple[str, str, str] | None:
    """A preset, a key, and the text of the value that it should have."""
    for preset, tuning in wanted.items():
        for key, value in asdict(tuning).items():
            if getattr(found[preset], key) != value:
                return preset, key, TUNING_KEYS[key].spell(value)
    return None


def _with_value(document: Document, preset: str, key: str, spelling: str) -> str:
    text, mapping = document.text, document.find("presets", preset)
    for name, value in mapping.value:
        if name.value.strip().casefold() == key:
            # The node of an alias is that of its anchor, which stands earlier.
            if value.start_mark.index < name.end_mark.index:
                rest = ALIAS.sub(spelling, text[name.end_mark.index :], count=1)
                return text[: name.end_mark.index] + rest
            start = text.rindex(value.value, 0, value.end_mark.index)
            return text[:start] + spelling + text[start + len(value.value) :]
    return _with_entry(text, mapping, [f"{key}: {spelling}"])


def _with_preset(document: Document, name: str, tuning: Tuning) -> str:
    presets = document.find("presets")
    label = name if name.isidentifier() else json.dumps(name)
    values = [f"{key}: {TUNING_KEYS[key].spell(value)}" for key, value in asdict(tuning).items()]
    if presets.flow_style:  # type: ignore[attr-defined]
        return _with_entry(document.text, presets, [f"{label}: {{{', '.join(values)}}}"])
    indent = " " * presets.value[0][0].start_mark.column
    return _with_entry(document.text, presets, ["", f"{label}:", *(indent + v for v in values)])


def _with_entry(text: str, mapping: Node, lines: list[str]) -> str:
    """Add lines to the end of a mapping, before any blank lines and comments that follow it."""
    end = mapping.end_mark.index
    if mapping.flow_style:  # type: ignore[attr-defined]
        comma = "" if text[: end - 1].rstrip().endswith(",") else ","
        return f"{text[: end - 1]}{comma} {lines[0]}{text[end - 1 :]}"
    body = TRAILING_REMARKS.sub("", text[:end], count=1)
    newline = "\r\n" if "\r\n" in text else "\n"
    indent = " " * mapping.value[0][0].start_mark.column
    return body + "".join(newline + (line and indent + line) for line in lines) + text[len(body) :]
