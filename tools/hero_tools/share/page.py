"""The web page of a game, with all that it needs inside it."""

from __future__ import annotations

import zlib
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from hero_py.content import Project, Script, dump_script
from hero_py.content.recordings import MOST_REMARKS, flow
from hero_py.content.scripts import MOST_FRAMES, MOST_INPUTS, MOST_RUNS, spell_controls
from hero_py.files import MOST_BYTES
from hero_py.layout import Field
from hero_py.picture import REACH, SHEET
from hero_py.ruleset import Content
from hero_tools.golden.fingerprints import digest
from hero_tools.hooks import hooks_for
from hero_tools.recordings.states import BLOCK_STATES
from hero_tools.share.wasm import compile_game
from hero_tools.webpages import fill

TEMPLATE = Path(__file__).with_name("web") / "page.html"


def page(
    project: Project, preset: str | None = None, settings: Mapping[str, str] | None = None
) -> str:
    """The page's text."""
    content = project.content(preset, settings)
    named = project.preset_name(preset) if len(project.presets) > 1 else None
    build = _build(project, content, Script(preset=named, settings=settings or {}))
    data = {
        "title": project.title,
        "view": {"reach": REACH, "sheet": [*SHEET.items()]},
        "keys": hooks_for(project).for_play.game_keys,
        "briefKeys": hooks_for(project).for_play.brief_keys,
        "buttons": [name.removeprefix("button") for name in project.rules.buttons],
        "limits": {
            "bytes": MOST_BYTES,
            "frames": MOST_FRAMES,
            "inputs": MOST_INPUTS,
            "runs": MOST_RUNS,
            "remarks": MOST_REMARKS,
        },
        "build": {**build, "id": digest(flow(build).encode())},
    }
    return fill(TEMPLATE, data)


def _build(project: Project, content: Content, opening: Script) -> dict[str, object]:
    """This version of the game, and all that it takes to write a recording of it.

    A browser keeps it with the runs, so they can still be saved from a later version of the page.
    """
    rules, hooks = project.rules, hooks_for(project).for_recordings
    index = rules.layout.index
    return {
        "wasm": b64encode(zlib.compress(compile_game(content), 9)).decode(),
        "fields": [[field.name, _spelling(field)] for field in rules.layout.fields],
        "kept": [index[name] for name in hooks.fields],
        "blockStates": BLOCK_STATES,
        "controls": [spell_controls(1 << bit, rules) for bit in range(8)],
        "opening": dump_script(opening, rules).removesuffix("inputs: []\n"),
        "topics": [
            [f"{flow(name)}: {flow(values)}", when and (index[when[0]], when[1])]
            for name, values, when in hooks.topics(content)
        ],
    }


def _spelling(field: Field) -> Mapping[int, str] | str:
    """How a script writes a field: the names of its values, or else what follows the number."""
    if field.names:
        return {member.value: member.name.lower() for member in field.names}
    return "/256" if field.fractional else ""
