"""The cartridge's sources, for other people's toolchains and for editing by hand."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from pathlib import Path

import hero_engine
from hero_py.content import Project
from hero_tools.cartridge.build import content_data, fixed_data
from hero_tools.cartridge.code import engine_files, translation
from hero_tools.caves.tables import level_tables, sprite_tables
from hero_tools.errors import UsageError
from hero_tools.playback import excerpt
from hero_tools.saving import save
from transpile.beam import Calibration

MANIFEST = "exported.sha256"
"""The hash of each file as it was exported, by which a later export knows an edit."""


def sources(
    project: Project,
    calibration: Calibration,
    levels: range,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """The text of every file of an export, by name."""
    game = excerpt(project, levels)
    content = game.content(preset, settings)
    engine = [*engine_files(), *(hero_engine.FOLDER / n for n in ("Makefile", "cartridge.link"))]
    return {
        **translation().files,
        **{path.name: path.read_text("utf-8") for path in engine},
        **fixed_data(project.title, calibration),
        "content.asm": content_data(content, calibration, levels.start)[0],
        **sprite_tables(content),
        **level_tables(game),
    }


def write_sources(files: Mapping[str, str], folder: Path, force: bool = False) -> None:
    """Write an export. Unless forced, it overwrites nothing that an export did not make."""
    manifest = folder / MANIFEST
    known = manifest.read_text("utf-8", "replace").splitlines() if manifest.is_file() else []
    entries = {name: _entry(name, text.encode()) for name, text in files.items()}
    edited = [
        name
        for name, entry in entries.items()
        if (folder / name).exists()
        and _entry(name, (folder / name).read_bytes()) not in (entry, *known)
    ]
    if edited and not force:
        names = ", ".join(edited)
        raise UsageError(f"{folder}: this would overwrite your edits to {names}; --force allows it")
    for name, text in files.items():
        save(folder / name, text)
    save(manifest, "".join(f"{entry}\n" for entry in entries.values()))


def _entry(name: str, data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}  {name}"
