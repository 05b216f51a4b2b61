"""A copy of the unsaved texts, kept outside the project, which only a crash leaves behind."""

from __future__ import annotations

import hashlib
import json
import os
import uuid
from pathlib import Path

from platformdirs import user_state_path

from hero_tools import filetypes
from hero_tools.editor.model.workspace import Location, Workspace
from hero_tools.errors import UsageError
from hero_tools.saving import save


def state_folder() -> Path:
    """Where the editor keeps what belongs to no project."""
    return user_state_path("vectrex-hero-kit")


class Recovery:
    """One window's copy. Each window has its own, since two may show one project."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.project = hashlib.sha256(os.fsencode(workspace.folder)).hexdigest()[:16]
        self.path = state_folder() / "recovery" / f"{self.project}.{uuid.uuid4().hex}.json"

    def write(self) -> None:
        """Bring the copy up to date. With nothing unsaved there is none."""
        workspace = self.workspace
        files = {
            str(path): [file.text, None if path in workspace.contested else file.digest]
            for path, file in workspace.unsaved.items()
        }
        places = [step.location for step in workspace.done if step.location] or [
            Location(workspace.folder)
        ]
        if files:
            save(
                self.path,
                json.dumps({"files": files, "place": places[-1]}, default=str),
                filetypes.OWN_FILE,
            )
        else:
            self.discard()

    def discard(self) -> None:
        """Remove the copy."""
        self.path.unlink(missing_ok=True)

    def others(self) -> list[Path]:
        """The copies that other windows have made of this project, the newest first."""
        found = set(self.path.parent.glob(f"{self.project}.*.json")) - {self.path}
        return sorted(found, key=lambda path: -path.stat().st_mtime)

    def restore(self, copy: Path) -> None:
        """Take over another copy, as one edit. A file changed since then is still asked about."""
        try:
            saved = json.loads(copy.read_bytes())
            files = {Path(name): (text, digest) for name, (text, digest) in saved["files"].items()}
            location = Location(Path(saved["place"][0]), *saved["place"][1:])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise UsageError(f"{copy}: this recovery copy is damaged") from None
        self.workspace.change(
            "Recover", {path: text for path, (text, _) in files.items()}, location
        )
        for path, file in self.workspace.unsaved.items():
            if path in files and file.digest != files[path][1]:
                self.workspace.contested.add(path)
        self.write()
        copy.unlink()
