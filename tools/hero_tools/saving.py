"""Whole files: written so that a crash or a full disk never leaves half of one, and read."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hero_tools.errors import UsageError

LARGEST_IMAGE = 1 << 20


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path to write, which takes the place of `path` only if all goes well.

    It has the same suffix, for writers that choose their format by it.
    """
    target = path.resolve()
    scratch = target.with_name(f".{target.stem}.{os.getpid()}{target.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if scratch.exists():
            scratch.unlink()


def save(path: Path, data: str | bytes) -> None:
    """Write a whole file. Text is UTF-8, with its line ends as they are."""
    with replacing(path) as scratch:
        scratch.write_bytes(data.encode() if isinstance(data, str) else data)


def read_image(path: Path) -> bytes:
    """A cartridge's or a BIOS's bytes. What is far too large for one is not read."""
    with path.open("rb") as file:
        image = file.read(LARGEST_IMAGE + 1)
    if len(image) > LARGEST_IMAGE:
        raise UsageError(f"{path}: not a Vectrex image: it is larger than 1 MB")
    return image
