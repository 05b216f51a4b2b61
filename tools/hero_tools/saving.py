"""Writing files, so that no mistake, crash or full disk destroys one.

A file is written under a scratch name beside its place, and renamed once it is whole. Each save
names the type of file that it writes, and replaces only a file of that type or an empty one. A
link is followed only to a file of that type. Pipes and terminals are written to, never replaced.
"""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hero_tools.filetypes import FileType

STANDARD_OUTPUT = 1


class Refused(FileExistsError):
    """A save would have replaced a file of another type."""


def is_standard_output(path: Path) -> bool:
    """Whether a path, such as /dev/stdout, leads where results are printed."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(STANDARD_OUTPUT))
    return False


def is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, which can be written to but must never be replaced."""
    return is_standard_output(path) or (path.exists() and not (path.is_file() or path.is_dir()))


def check_output(path: Path, file_type: FileType) -> None:
    """Raise Refused if a save would be. Slow work calls this before it starts."""
    if is_standard_output(path) or path.is_fifo() or path.is_dir():
        return  # The system says what is wrong with a folder.
    if path.is_symlink():
        allowed = path.is_file() and file_type.recognises(path)
        allowed |= os.path.realpath(path) == os.devnull
        cause = f"this links to {path.readlink()}, which is not {file_type.description}"
    else:
        holds_work = path.is_block_device() or (path.is_file() and path.stat().st_size)
        allowed = not holds_work or file_type.vouched or file_type.recognises(path)
        cause = f"this is not {file_type.description}"
    if not allowed:
        advice = "so it is left alone; move it away, or choose another name"
        raise Refused(errno.EEXIST, f"{cause}, {advice}", str(path))


@contextmanager
def replacing(path: Path, file_type: FileType) -> Iterator[Path]:
    """Give a scratch path to write, which takes the place of `path` only if all goes well.

    It has the same suffix, for writers that choose their format by it. It is hidden, and
    readers of folders pass over hidden files, so one that a kill leaves behind does no harm.
    """
    check_output(path, file_type)
    try:
        with _streamed(path) if is_stream(path) else _renamed(path.resolve()) as scratch:
            yield scratch
    except OSError as error:
        if isinstance(error, Refused) or isinstance(error.__cause__, OSError):
            raise  # It names another file, which was being saved meanwhile.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


@contextmanager
def _renamed(target: Path) -> Iterator[Path]:
    if target.exists():
        target.open("rb+").close()  # A rename would not heed a folder, or a file's protection.
    scratch = target.with_name(f".{target.stem}.{os.urandom(4).hex()}{target.suffix}")
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    scratch.touch(exist_ok=False)
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def _streamed(stream: Path) -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        yield (scratch := Path(folder, stream.name))
        # Opened by its name, a file that the shell appends to would be emptied.
        own = is_standard_output(stream)
        with os.fdopen(os.dup(STANDARD_OUTPUT), "wb") if own else stream.open("wb") as out:
            out.write(scratch.read_bytes())


def save(path: Path, data: str | bytes, file_type: FileType) -> None:
    """Write a whole file. Text is UTF-8, with its line ends as they are."""
    with replacing(path, file_type) as scratch:
        scratch.write_bytes(data.encode() if isinstance(data, str) else data)
