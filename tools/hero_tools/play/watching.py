"""Noticing that a project's files have changed."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path


class Watch:
    """Some files and folders, looked at when asked."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._stamps: dict[Path, object] = {}
        self.follow(paths)

    def follow(self, paths: Iterable[Path]) -> None:
        """Watch these from now on. A change to one that was watched already is not missed."""
        self._stamps = {path: self._stamps.get(path, _stamp(path)) for path in paths}

    def changed(self) -> bool:
        """Whether any has changed since the last time."""
        before, self._stamps = self._stamps, {path: _stamp(path) for path in self._stamps}
        return before != self._stamps


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
