"""What a run is made from, but for its rules: its script, its tuning and its content.

Content is hashed as its files have it, and not as the kit builds it. So a fingerprint changes when
the user changes something, and stays the same from one version of the kit to the next.
"""

from __future__ import annotations

import hashlib
from collections.abc import Mapping

from yaml import MappingNode, Node

from hero_py.content import Change, Script
from hero_py.content.presets import spelt
from hero_tools.golden.files import Facts
from hero_tools.hooks import Ingredient
from hero_tools.playback import Playback

SCHEME = {"fingerprints": "2"}
"""A trace that lacks this has hashes of built content, which cannot be compared with ours."""
TUNING = "tuning."


def digest(data: bytes) -> str:
    """A short hash."""
    return hashlib.blake2s(data, digest_size=4).hexdigest()


def of_run(playback: Playback) -> Facts:
    """The fingerprints that hold from the first frame on. Tuning values are spelt out."""
    script = playback.script
    tuning = spelt(playback.project.rules.first_tuning(playback.content))
    return {
        **SCHEME,
        "script": _hash((script.inputs, script.room, script.state, script.level is None)),
        "script.start": _hash((script.room, script.state, str(_level(script)))),
        "script.sets": _hash(_sets(script)),
        "preset": playback.preset,
        **{TUNING + name: text for name, text in tuning.items()},
        **of_content(playback.hooks.ingredients(script)),
    }


def of_content(ingredients: Mapping[str, Ingredient]) -> Facts:
    """The fingerprints of some pieces of content."""
    return {name: _hash(_plain(each.value)) for name, each in ingredients.items()}


def _level(script: Script) -> object:
    """A level's file goes by its name, so that a project may be moved."""
    return getattr(script.level, "name", script.level)


def _sets(script: Script) -> list[tuple[int, Change]]:
    """The script's changes of tuning, each with its frame."""
    frame, sets = 0, []
    for step in script.inputs:
        if isinstance(step, Change):
            sets.append((frame, step))
        else:
            frame += step.frames
    return sets


def _plain(value: object) -> object:
    """A value with its YAML nodes turned into lists of texts, free of layout and comments."""
    if isinstance(value, MappingNode):
        return sorted((str(key.value), repr(_plain(item))) for key, item in value.value)
    if isinstance(value, Node):
        return _plain(value.value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def _hash(value: object) -> str:
    return digest(repr(value).encode())
