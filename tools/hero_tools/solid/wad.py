"""A map out of a WAD file, checked so that all its indexes can be trusted. omgifol decodes it."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from hero_tools.errors import UsageError, missing_extra

try:
    import omg
except ImportError as error:
    raise missing_extra("reading a WAD", "doom") from error

LEAF = 0x8000
"""In a node's child, it marks the index of a subsector."""
NO_SIDE = 0xFFFF
MOST_RECORDS = 0x10000
MOST_LUMPS = 0x40000
PLAYER_START = 1
SKIES = ("F_SKY1", "F_SKY")
MAP_LUMPS = (
    *("THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS"),
    *("REJECT", "BLOCKMAP", "BEHAVIOR"),
)
OTHER_NODES = {
    **dict.fromkeys([b"XNOD", b"ZNOD"], "ZDoom's extended"),
    **dict.fromkeys([b"XGLN", b"XGL2", b"XGL3", b"ZGLN", b"ZGL2", b"ZGL3"], "ZDoom's GL"),
    b"xNd4": "DeePBSP's",
}
# The specials that open the sector behind their line, and those that open a tagged one.
HAND_DOORS = {1, 26, 27, 28, 31, 32, 33, 34, 117, 118}
FAR_DOORS = {2, 4, 29, 46, 61, 63, 86, 90, 99, 103, 105, 106, 108, 109, 111, 112, 114, 115}
FAR_DOORS |= {133, 134, 135, 136, 137}
HEXEN_DOORS = {11, 12, 13}

Point = tuple[float, float]
Directory = dict[str, dict[str, Any]]
"""The entries of each map's lumps, by name."""
Lumps = dict[str, list[Any]]
"""omgifol's records, by the name of their lump."""


class Sector(NamedTuple):
    """A floor and a ceiling."""

    floor: int
    ceiling: int
    sky: bool
    door: bool


class Linedef(NamedTuple):
    """A linedef. Its front is on the right, going from start to end."""

    start: Point
    end: Point
    sectors: tuple[int, ...]
    """That in front, and that behind if there is one."""
    blocking: bool
    """Whether it stops a walker, whatever the heights."""


class Seg(NamedTuple):
    """The part of one side of a line that borders a subsector."""

    start: Point
    end: Point
    line: int
    side: int


class Split(NamedTuple):
    """A node of the BSP: a place, a direction, and the children on its right and on its left."""

    x: int
    y: int
    dx: int
    dy: int
    right: int
    left: int


class Map(NamedTuple):
    """What we use of a map. The last split is the root, and children come before parents."""

    name: str
    sectors: list[Sector]
    lines: list[Linedef]
    subsectors: list[list[Seg]]
    splits: list[Split]
    start: tuple[int, int, int]
    """The first player's x, y and heading in degrees."""


class _Unreadable(Exception):
    """What is wrong, without the names of the file and its maps."""


def read_map(path: Path, name: str | None = None) -> Map:
    """The map of this name, in any letter case, or the first. UsageError lists the WAD's maps."""
    with path.open("rb") as file:
        maps, missing = _directory(file, path)
        try:
            if missing:
                raise _Unreadable(f"the file is cut short: {missing:,} bytes or more are missing")
            name = next(iter(maps), "") if name is None else name.strip().upper()
            if name not in maps:
                raise _Unreadable(f"there is no map {name}" if name else "there is no map to show")
            return _decode(name, _lumps(file, name, maps[name]))
        except _Unreadable as error:
            none = "No list of its maps is left" if missing else "It holds no maps"
            held = f"Its maps: {', '.join(maps)}" if maps else none
            raise UsageError(f"{path}: {error}\n{held}") from None


def map_names(path: Path) -> list[str]:
    """The maps of a WAD, in its order."""
    with path.open("rb") as file:
        return list(_directory(file, path)[0])


def _directory(file: BinaryIO, path: Path) -> tuple[Directory, int]:
    """The maps, and how many bytes the file lacks.

    omgifol's own opener takes the file for writing, and tells nothing of one that is cut short.
    """
    head, step = ctypes.sizeof(omg.Header), ctypes.sizeof(omg.Entry)
    size = os.fstat(file.fileno()).st_size
    start = file.read(head)
    if start[:4] not in (b"IWAD", b"PWAD"):
        raise UsageError(f"{path}: not a WAD: it does not begin with IWAD or PWAD")
    header = omg.Header(bytes=start)
    if header.dir_len > MOST_LUMPS:
        raise UsageError(f"{path}: it lists {header.dir_len:,} lumps; the most is {MOST_LUMPS:,}")
    file.seek(header.dir_ptr)
    listing = file.read(header.dir_len * step)
    entries = [omg.Entry(bytes=listing[n - step : n]) for n in range(step, len(listing) + 1, step)]
    names = [entry.name for entry in entries]
    maps: Directory = {}
    lumps: dict[str, Any] = {}
    for entry, name, following in zip(entries, names, [*names[1:], ""], strict=False):
        if name in MAP_LUMPS or name == "TEXTMAP":
            lumps[name] = entry
        else:
            lumps = {}
            if following in ("THINGS", "TEXTMAP"):
                maps[name] = lumps
    ends = [entry.ptr + entry.size for entry in entries if entry.size]
    return maps, max(size, head, header.dir_ptr + header.dir_len * step, *ends) - size


def _lumps(file: BinaryIO, name: str, entries: dict[str, Any]) -> Lumps:
    """The records of a map, if it is in a format that we read."""
    if "TEXTMAP" in entries:
        raise _Unreadable(f"{name} is in the UDMF format; only Doom's and Hexen's are read")
    hexen = "BEHAVIOR" in entries
    records = {
        "NODES": omg.Node,
        "SSECTORS": omg.SubSector,
        "SEGS": omg.Seg,
        "THINGS": omg.ZThing if hexen else omg.Thing,
        "LINEDEFS": omg.ZLinedef if hexen else omg.Linedef,
        "SIDEDEFS": omg.Sidedef,
        "VERTEXES": omg.Vertex,
        "SECTORS": omg.Sector,
    }
    lumps = {}
    for lump, record in records.items():
        step, data = ctypes.sizeof(record), b""
        if entry := entries.get(lump):
            file.seek(entry.ptr)
            data = file.read(min(entry.size, (MOST_RECORDS + 1) * step))
        if lump in ("NODES", "SSECTORS") and (kind := OTHER_NODES.get(data[:4])):
            cause = f"{name} has {kind} nodes ({data[:4].decode()}), which are not read"
            raise _Unreadable(f"{cause}; rebuild them in Doom's own format")
        if not data and lump in ("SSECTORS", "SEGS"):
            raise _Unreadable(f"{name} has no nodes; run a node builder on it")
        if len(data) > MOST_RECORDS * step:
            raise _Unreadable(f"{name} has more than {MOST_RECORDS:,} {lump}")
        if len(data) % step:
            raise _Unreadable(f"{name} is damaged: {lump} ends in the middle of a record")
        lumps[lump] = list((record * (len(data) // step)).from_buffer_copy(data))
    return lumps


def _decode(name: str, lumps: Lumps) -> Map:
    def check(lump: str, indexes: Iterable[int], count: int, target: str) -> None:
        if (index := max(indexes, default=-1)) >= count:
            raise _Unreadable(f"{name} is damaged: {lump} names {target} {index} of {count}")

    points = [(vertex.x, vertex.y) for vertex in lumps["VERTEXES"]]
    sides = [side.sector for side in lumps["SIDEDEFS"]]
    drawn = [(n.vx_a, n.vx_b, n.front, n.back, n.flags & 1) for n in lumps["LINEDEFS"]]
    cut = [(seg.vx_a, seg.vx_b, seg.line, min(seg.side, 1)) for seg in lumps["SEGS"]]
    groups = [(group.seg_a, group.seg_a + group.numsegs) for group in lumps["SSECTORS"]]
    splits = [
        Split(n.x_start, n.y_start, n.x_vector, n.y_vector, n.right_index, n.left_index)
        for n in lumps["NODES"]
    ]
    children = [(child, index) for index, split in enumerate(splits) for child in split[4:]]
    check("SIDEDEFS", sides, len(lumps["SECTORS"]), "sector")
    check("LINEDEFS", (n for line in drawn for n in line[:2]), len(points), "vertex")
    check("LINEDEFS", (line[2] for line in drawn), len(sides), "sidedef")
    check("LINEDEFS", (line[3] for line in drawn if line[3] != NO_SIDE), len(sides), "sidedef")
    check("SEGS", (n for seg in cut for n in seg[:2]), len(points), "vertex")
    check("SEGS", (seg[2] for seg in cut), len(drawn), "linedef")
    check("SSECTORS", (end - 1 for _, end in groups), len(cut), "seg")
    check("NODES", (n ^ LEAF for n, _ in children if n & LEAF), len(groups), "subsector")
    if (
        len(splits) != len(groups) - 1
        or len(dict(children)) < len(children)
        or any(parent <= child < LEAF for child, parent in children)
        or sum(end - first for first, end in groups) > len(cut)
        or any(first == end for first, end in groups)
        or any(side and drawn[line][3] == NO_SIDE for _, _, line, side in cut)
    ):
        raise _Unreadable(f"{name} is damaged: its nodes do not fit together; rebuild them")
    starts = [thing for thing in lumps["THINGS"] if thing.type == PLAYER_START]
    if not starts:
        raise _Unreadable(f"{name} has no start for the first player")

    lines = [
        Linedef(points[a], points[b], tuple(sides[n] for n in both if n != NO_SIDE), bool(blocking))
        for a, b, *both, blocking in drawn
    ]
    segs = [Seg(points[a], points[b], line, side) for a, b, line, side in cut]
    doors = _doors(lumps, lines)
    sectors = [
        Sector(sector.z_floor, sector.z_ceil, sector.tx_ceil in SKIES, index in doors)
        for index, sector in enumerate(lumps["SECTORS"])
    ]
    start = starts[-1].x, starts[-1].y, ctypes.c_int16(starts[-1].angle).value
    return Map(name, sectors, lines, [segs[first:end] for first, end in groups], splits, start)


def _doors(lumps: Lumps, lines: list[Linedef]) -> set[int]:
    """The sectors that some line opens as a door."""
    doors: set[int] = set()
    tags = set()
    for record, line in zip(lumps["LINEDEFS"], lines, strict=True):
        if isinstance(record, omg.ZLinedef):
            tag = record.arg0
            by_hand, from_afar = record.action in HEXEN_DOORS and not tag, HEXEN_DOORS
        else:
            tag, by_hand, from_afar = record.tag, record.action in HAND_DOORS, FAR_DOORS
        if by_hand:
            doors.update(line.sectors[1:])
        elif tag and record.action in from_afar:
            tags.add(tag)
    return doors | {index for index, sector in enumerate(lumps["SECTORS"]) if sector.tag in tags}
