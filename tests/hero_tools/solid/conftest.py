"""Freedoom where it is installed, and small WADs made on the spot."""

import struct
from pathlib import Path

import pytest

FREEDOOM = Path("/usr/share/games/doom")
NONE = 0xFFFF


@pytest.fixture(scope="session")
def freedoom():
    if not (FREEDOOM / "freedoom1.wad").is_file():
        pytest.skip("Freedoom is not installed (apt install freedoom)")
    return FREEDOOM


def rows(layout, records):
    return b"".join(struct.pack("<" + layout, *record) for record in records)


def two_rooms(floor=0, ceiling=128, flags=4, action=0, hexen=False, sky=b"FLAT"):
    """The lumps of a map: two rooms, 256 square, that meet at x = 256. These are the far one's.

    The player stands in the middle of the near room and faces the far one.
    """
    spots = [(0, 0), (0, 256), (256, 256), (256, 0), (512, 256), (512, 0)]
    lines = [(3, 0, 0, NONE), (0, 1, 0, NONE), (1, 2, 0, NONE), (2, 3, 0, 1)]
    lines += [(2, 4, 1, NONE), (4, 5, 1, NONE), (5, 3, 1, NONE)]
    lines = [(a, b, *((1, 0) if back == NONE else (flags, action)), front, back)
             for a, b, front, back in lines]  # fmt: skip
    segs = [(a, b, 0, index, 0, 0) for index, (a, b, *_) in enumerate(lines)]
    lumps = {
        "THINGS": rows("HhhhHHH6x", [(0, 128, 128, 0, 0, 1, 7)])
        if hexen
        else rows("hhHHH", [(128, 128, 0, 1, 7)]),
        "LINEDEFS": rows("HHHB5xHH" if hexen else "HHHH2xHH", lines),
        "SIDEDEFS": rows("28xH", [(0,), (1,)]),
        "VERTEXES": rows("hh", spots),
        "SEGS": rows("6H", [*segs, (3, 2, 0, 3, 1, 0)]),
        "SSECTORS": rows("HH", [(4, 0), (4, 4)]),
        "NODES": rows("4h16xHH", [(256, 256, 0, -256, 0x8000, 0x8001)]),
        "SECTORS": rows("hh8x8s6x", [(0, 128, sky), (floor, ceiling, sky)]),
    }
    return lumps | ({"BEHAVIOR": b"ACS\0"} if hexen else {})


@pytest.fixture
def rooms():
    return two_rooms


@pytest.fixture
def wad(tmp_path):
    """Writes maps, each given as its lumps by name, to a file."""

    def write(**maps):
        lumps = [pair for name, parts in maps.items() for pair in ((name, b""), *parts.items())]
        body, directory = b"", b""
        for name, data in lumps:
            directory += struct.pack("<II8s", 12 + len(body), len(data), name.encode())
            body += data
        path = tmp_path / "test.wad"
        path.write_bytes(
            b"PWAD" + struct.pack("<II", len(lumps), 12 + len(body)) + body + directory
        )
        return path

    return write
