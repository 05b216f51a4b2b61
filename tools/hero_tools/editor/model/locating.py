"""From a line of a file, as a problem names it, to what is written there."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from hero_py.content import ContentError, Problem
from hero_py.content.editing.splicing import LINE_BREAK
from hero_py.content.editing.tree import BOM, Node, key_of
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.sprite import LETTER
from hero_tools.editor.model.workspace import Location, Workspace


class Highlight(NamedTuple):
    """A room or a sprite, and the keys and items of it that a line holds."""

    location: Location
    layer: str = ""
    indexes: tuple[int, ...] = ()


def locate(workspace: Workspace, problem: Problem) -> Highlight | None:
    """Where a canvas shows a problem. None if only the text does."""
    if problem.file is None or problem.line is None:
        return None
    with suppress(ContentError, IndexError):
        path, root = problem.file, workspace.tree(problem.file)
        text = (workspace.text(path) or "").removeprefix(BOM)
        starts = [0, *(found.end() for found in LINE_BREAK.finditer(text)), len(text)]
        line = range(starts[problem.line - 1], starts[problem.line])
        section, node = _entry(root, line)
        name, node = _entry(node, line)
        if path in Campaign(workspace).levels:
            if section == "start":
                return Highlight(Location(path, Level(workspace, path).start_room), "start", (0,))
            if section == "rooms":  # With no room's name, it is the level's as a whole.
                layer, node = _entry(node, line)
                parts = node.children if isinstance(node.value, list) else [node]
                held = tuple(index for index, part in enumerate(parts) if _meets(part, part, line))
                return Highlight(Location(path, name), layer, held)
        elif path.name == "sounds.yaml" and name:
            return Highlight(Location(path, name))
        elif path.name == "sprites.yaml" and name:
            return Highlight(Location(path, LETTER + name if section == "font" else name))
    return None


def _meets(first: Node, last: Node, line: range) -> bool:
    return first.start < line.stop and last.end > line.start


def _entry(node: Node, line: range) -> tuple[str, Node]:
    pairs = ((key_of(key), value) for key, value in node.pairs() if _meets(key, value, line))
    return next(pairs, ("", Node(0, 0)))
