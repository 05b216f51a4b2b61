"""The images to trace over. `editor.yaml` holds them, and nothing but the editor reads it."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from hero_py.content.editing.tree import Key, branch, numeric
from hero_tools.editor.model.workspace import Draft, Location, Workspace

FILE = "editor.yaml"


class Reference(NamedTuple):
    """An image, by its centre and its width in units."""

    image: Path
    x: float = 0
    y: float = 0
    width: float = 240
    opacity: float = 0.5
    locked: bool = False
    hidden: bool = False


def find(workspace: Workspace, location: Location) -> Reference | None:
    """The image of a room or a sprite, if it has one."""
    entry = workspace.data(workspace.folder / FILE, "references", _key(location))
    if not isinstance(entry.get("image"), str):
        return None
    x, y, width, opacity = (numeric(entry.get(key)) or 0 for key in Reference._fields[1:5])
    locked, hidden = (entry.get(key) == "true" for key in Reference._fields[5:])
    return Reference(workspace.folder / entry["image"], x, y, width, opacity, locked, hidden)


def put(
    workspace: Workspace, location: Location, reference: Reference | None, gesture: object = None
) -> None:
    """Give a room or a sprite an image, change it, or with None take it away."""
    folder = workspace.folder
    with workspace.editing("Change reference image", location, gesture) as draft:
        entries = branch(draft[folder / FILE], "references")
        if reference is None:
            entries.pop(_key(location), None)
            return
        image = reference.image
        name = (image.relative_to(folder) if image.is_relative_to(folder) else image).as_posix()
        numbers = {key: round(getattr(reference, key), 3) for key in Reference._fields[1:5]}
        entries[_key(location)] = reference._asdict() | numbers | {"image": name}


def move(draft: Draft, old: Location, new: Location | None) -> None:
    """Let an image follow its room to a new name, or go with it."""
    if find(draft.workspace, old):
        entries = draft[draft.workspace.folder / FILE]["references"]
        entry = entries.pop(_key(old))
        if new:
            entries[_key(new)] = entry


def _key(location: Location) -> Key:
    return Key(f"{location.path.stem}/{location.name}".casefold())
