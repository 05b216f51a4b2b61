"""The cartridge's sources, for other people's toolchains and for editing by hand."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import hero_engine
from hero_py.content import Project
from hero_tools import filetypes
from hero_tools.cartridge.build import content_data, fixed_data
from hero_tools.cartridge.code import engine_files
from hero_tools.cartridge.translating import translation
from hero_tools.errors import UsageError
from hero_tools.hooks import hooks_for
from hero_tools.saving import check_output, save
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
    game = hooks_for(project).excerpt(levels)
    content = game.content(preset, settings)
    engine = [*engine_files(), *(hero_engine.FOLDER / n for n in ("Makefile", "cartridge.link"))]
    return {
        **translation(project.rules).files,
        **{path.name: path.read_text("utf-8") for path in engine},
        **fixed_data(project.title, calibration),
        **content_data(content, translation(project.rules).constants, calibration, levels.start)[0],
        **hooks_for(game).tables(content),
    }


def write_sources(files: Mapping[str, str], folder: Path, force: bool = False) -> None:
    """Write an export. Unless forced, it overwrites nothing that an export did not make.

    While the files are being written, the manifest lists both their old and their new hashes. So
    whenever the export is killed, the next one knows every file that it finds.
    """
    manifest = folder / MANIFEST
    known = manifest.read_text("utf-8", "replace").splitlines() if manifest.is_file() else []
    entries = {name: _entry(name, text.encode()) for name, text in files.items()}
    found = {n: _entry(n, (folder / n).read_bytes()) for n in files if (folder / n).is_file()}
    changing = [name for name in files if found.get(name) != entries[name]]
    for name in changing:
        check_output(folder / name, filetypes.OWN_FILE)
    edited = [name for name in changing if name in found and found[name] not in known]
    if edited and not force:
        names = ", ".join(edited)
        raise UsageError(f"{folder}: this would overwrite your edits to {names}; --force allows it")
    _save_manifest(manifest, [*known, *entries.values()])
    for name in changing:
        save(folder / name, files[name], filetypes.OWN_FILE)
    _save_manifest(manifest, entries.values())


def _save_manifest(path: Path, entries: Iterable[str]) -> None:
    save(path, "".join(f"{entry}\n" for entry in entries), filetypes.HASHES)


def _entry(name: str, data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}  {name}"
