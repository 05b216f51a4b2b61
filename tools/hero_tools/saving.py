"""Whole files: written so that a crash or a full disk never leaves half of one, and read."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hero_tools.errors import UsageError

MOST_BYTES = 4 << 20
STANDARD_OUTPUT = 1


def is_standard_output(path: Path) -> bool:
    """Whether a path, such as /dev/stdout, leads where results are printed."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(STANDARD_OUTPUT))
    return False


def is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, which can be written to but must never be replaced."""
    return is_standard_output(path) or (path.exists() and not (path.is_file() or path.is_dir()))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path to write, which takes the place of `path` only if all goes well.

    It has the same suffix, for writers that choose their format by it. It is hidden, and
    readers of folders pass over hidden files, so one that a kill leaves behind does no harm.
    """
    try:
        with _poured(path) if is_stream(path) else _swapped(path.resolve()) as scratch:
            yield scratch
    except OSError as error:
        if isinstance(error.__cause__, OSError):  # It names another file, saved meanwhile.
            raise
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


@contextmanager
def _swapped(target: Path) -> Iterator[Path]:
    if target.exists():
        target.open("rb+").close()  # A rename would not heed a folder, or a file's protection.
    scratch = target.with_name(f".{target.stem}.{os.getpid()}{target.suffix}")
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        if scratch.exists():
            scratch.unlink()


@contextmanager
def _poured(stream: Path) -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        yield (scratch := Path(folder, stream.name))
        # Opened by its name, a file that the shell appends to would be emptied.
        own = is_standard_output(stream)
        with os.fdopen(os.dup(STANDARD_OUTPUT), "wb") if own else stream.open("wb") as out:
            out.write(scratch.read_bytes())


def save(path: Path, data: str | bytes) -> None:
    """Write a whole file. Text is UTF-8, with its line ends as they are."""
    with replacing(path) as scratch:
        scratch.write_bytes(data.encode() if isinstance(data, str) else data)


def read_whole(path: Path) -> bytes:
    """A file's bytes. One that is far too large to be any of ours is not read."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise UsageError(f"{path}: the file is larger than {MOST_BYTES >> 20} MB")
    return data
