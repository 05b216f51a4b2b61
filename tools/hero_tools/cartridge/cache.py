"""Results kept between runs, under the hash of every file that went into them.

The cache only saves time: an entry that is damaged, or cannot be written, is made again.
"""

import hashlib
import pickle
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

import hero_tools
from hero_py.content.memo import Memo
from hero_tools import filetypes
from hero_tools.saving import save

T = TypeVar("T")
KEPT = 32
_DIGEST = hashlib.sha256().digest_size


def cached(sources: Sequence[Path], make: Callable[[], T], *options: str) -> T:
    """What `make` gives, which depends on `sources` and `options` alone."""
    entry = _Entry(sources, options)
    if (result := entry.read()) is None:
        result = make()
        entry.write(result)
    return cast(T, result)


@contextmanager
def carried_over(memos: Sequence[Memo], sources: Sequence[Path], *options: str) -> Iterator[None]:
    """Start memos with what they held after the last such run. `sources` are their code."""
    entry = _Entry(sources, options)
    for memo, stored in zip(memos, entry.read() or [{} for _ in memos], strict=True):
        memo.earlier, memo.recent = stored, {}
    yield
    if any(memo.recent.keys() - memo.earlier.keys() for memo in memos):
        entry.write([memo.recent for memo in memos])


class _Entry:
    """One file of the cache: the hash of a pickle, and the pickle."""

    def __init__(self, sources: Sequence[Path], options: Sequence[str]) -> None:
        self.sources, self.opened = sources, time.time()
        key = hashlib.sha256(repr((sys.version, options)).encode())
        for source in sources:
            key.update(source.name.encode() + hashlib.sha256(source.read_bytes()).digest())
        self.path = user_cache_path("vectrex-hero-kit") / f"{key.hexdigest()}.code"

    def read(self) -> Any:
        stored = b""
        with suppress(OSError):
            stored = self.path.read_bytes()
            self.path.touch()
        whole = hashlib.sha256(stored[_DIGEST:]).digest() == stored[:_DIGEST]
        return pickle.loads(stored[_DIGEST:]) if whole else None

    def write(self, result: object) -> None:
        if any(map(self._overtaken, self.sources)):
            return
        payload = pickle.dumps(result)
        try:
            save(self.path, hashlib.sha256(payload).digest() + payload, filetypes.OWN_FILE)
        except OSError as error:
            _complain(self.path.parent, error.strerror)
        with suppress(OSError):  # another process may be clearing up too
            entries = sorted(self.path.parent.glob("*.code"), key=lambda e: e.stat().st_mtime)
            for old in entries[:-KEPT]:
                old.unlink()

    def _overtaken(self, source: Path) -> bool:
        """Whether the work may have used another version of a file than the one in the key."""
        since = hero_tools.IMPORTED if source.suffix == ".py" else self.opened
        return not source.exists() or since < source.stat().st_mtime <= time.time()


@cache
def _complain(folder: Path, cause: str) -> None:
    print(f"hero: {folder}: {cause}; with no cache, every build is slow", file=sys.stderr)
