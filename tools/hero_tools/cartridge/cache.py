"""Results kept between runs, under the hash of every file that went into them."""

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from platformdirs import user_cache_path

from hero_tools.saving import save

T = TypeVar("T")
KEPT = 32
_DIGEST = hashlib.sha256().digest_size


def cached(sources: Iterable[Path], make: Callable[[], T], *options: str) -> T:
    """What `make` gives, which depends on `sources` and `options` alone.

    The cache only saves time: an entry that is damaged, or cannot be written, is made again.
    """
    key = hashlib.sha256(repr((sys.version, options)).encode())
    for source in sources:
        key.update(source.name.encode() + hashlib.sha256(source.read_bytes()).digest())
    entry = user_cache_path("vectrex-hero-kit") / f"{key.hexdigest()}.code"
    with suppress(OSError):
        stored = entry.read_bytes()
        if hashlib.sha256(stored[_DIGEST:]).digest() == stored[:_DIGEST]:
            entry.touch()
            return cast(T, pickle.loads(stored[_DIGEST:]))
    result = make()
    with suppress(OSError):
        payload = pickle.dumps(result)
        save(entry, hashlib.sha256(payload).digest() + payload)
        for old in sorted(entry.parent.glob("*.code"), key=lambda e: e.stat().st_mtime)[:-KEPT]:
            old.unlink()
    return result
