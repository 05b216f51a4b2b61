"""Reading a whole file that a user has named."""

import errno
from pathlib import Path

MOST_BYTES = 4 << 20


def read_whole(path: Path) -> bytes:
    """A file's bytes. One that is far too large to be any of ours raises OSError."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise OSError(errno.EFBIG, f"the file is larger than {MOST_BYTES >> 20} MB", str(path))
    return data
