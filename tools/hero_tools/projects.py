"""Starting a project."""

from pathlib import Path

from hero_py.content import SHIPPED
from hero_tools import filetypes
from hero_tools.errors import UsageError
from hero_tools.saving import save


def copy_shipped(folder: Path) -> None:
    """Copy the shipped project. No file is overwritten, and until it is whole it is no project."""
    files = sorted(SHIPPED.rglob("[!.]*.yaml"), key=lambda path: path.name == "game.yaml")
    copies = {folder / path.relative_to(SHIPPED): path.read_bytes() for path in files}
    for path, data in copies.items():
        if path.exists() and (path.name == "game.yaml" or path.read_bytes() != data):
            raise UsageError(f"{path} is in the way; choose a new or empty folder")
    for path, data in copies.items():
        save(path, data, filetypes.OWN_FILE)
