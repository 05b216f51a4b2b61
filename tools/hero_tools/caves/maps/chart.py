"""A level as marks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from hero_py import Game
from hero_py.content.caves import LevelFile, kind_of
from hero_py.picture import Picture, Stroke
from hero_py.rules.atlas import EDGE_X, EDGE_Y, NO_EXIT, Content, Room
from hero_tools.caves import space
from hero_tools.caves.layout import STEPS, Cell, grid
from hero_tools.caves.maps.marks import Fill, Label, Lines, Mark, Point, Sheet
from hero_tools.caves.maps.rock import hollow
from hero_tools.caves.maps.things import watch
from hero_tools.checker.solutions import Place
from hero_tools.wording import printable

WIDTH, HEIGHT = 2 * EDGE_X, 2 * EDGE_Y
MARGIN = 20
HEADING = 34
PATROL = 480
"""For how many frames things are watched, to find their paths."""

ROCK, CAVE, SEAM = "#2e2a2b", "#07090d", "#ffffff18"
LINE, DECOR, NAME, TITLE = "#d9c7a5", "#8f8370", "#a79d90", "#f2eadb"
WALL, MAGMA = "#e3b35c", "#ff6a3d"
PLAYER, ROUTE, VISIT, DEATH = "#ffffff", "#4cc9f0c0", "#ffe06650", "#ff3355"
STOP, REMARK = "#ffa630", "#9be7ff"
LONGEST_REMARK = 36
"""In letters. A map has room for only the start of a remark."""
BY_PLACE = {"enemies": "#ff7eb6", "fixtures": "#b79cff", "miner": "#6ef08a"}
BY_KIND = {"lava": MAGMA, "lantern": "#ffe066", "raft": "#7fe0d0"}
JUMP = 16
"""A route that moves further than this in a frame has been broken by a death or a rewind."""


@dataclass(frozen=True)
class Overlay:
    """What is drawn over a level."""

    route: Sequence[Place] = ()
    visits: Sequence[Sequence[Place]] = ()
    deaths: Sequence[Place] = ()
    note: str = ""
    stops: Sequence[Place] = ()
    """Where players gave up."""
    remarks: Sequence[tuple[Place, str]] = ()


def chart(content: Content, number: int, level: LevelFile, title: str, overlay: Overlay) -> Sheet:
    """The map of a level of the content, counted from 1."""
    cells = grid([room.exits for room in level.level.rooms], level.level.start_room)
    columns, rows = (max(axis) + 1 for axis in zip(*cells, strict=True))
    sheet = Sheet(columns * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN + HEADING)
    heading: list[Mark] = [Label(title, (0, 12), TITLE, 16), Label(overlay.note, (0, 26), NAME, 9)]
    sheet.groups.append(((MARGIN, MARGIN), heading))

    reach = space.open_space(level.level, space.player_size(content.sprites))
    game = Game(content)
    for room, (column, row) in enumerate(cells):
        marks = [
            *_cave(level, room, reach.rooms[room]),
            *_walls(level.level.rooms[room]),
            *_overlay(overlay, room),
            *_things(game, number, room),
            *_names(level, room, cells),
        ]
        if room == level.level.start_room:
            picture = Picture()
            standing = content.sprites.standing.frames[0]
            picture.shape(standing, level.level.start_x, level.level.start_y, False)
            marks.append(_strokes(picture.strokes, PLAYER))
        centre = MARGIN + column * WIDTH + EDGE_X, MARGIN + HEADING + row * HEIGHT + EDGE_Y
        sheet.groups.append((centre, marks))
    return sheet


def _lines(paths: Iterable[Iterable[Point]], colour: str, width: float = 1) -> Lines:
    return Lines([[(x, -y) for x, y in path] for path in paths], colour, width)


def _fill(boxes: Iterable[space.Box], colour: str) -> Fill:
    return Fill([(left, -top, right, -bottom) for left, right, bottom, top in boxes], colour)


def _strokes(strokes: Iterable[Stroke], colour: str) -> Lines:
    return _lines((((x0, y0), (x1, y1)) for x0, y0, x1, y1, _ in strokes), colour)


def _cave(level: LevelFile, room: int, reach: space.Rows) -> Iterator[Mark]:
    cave, decor = level.drawing(room)
    yield _fill([(-EDGE_X, EDGE_X, -EDGE_Y, EDGE_Y)], ROCK)
    yield _fill(hollow(cave, reach), CAVE)
    corners = [(-EDGE_X, -EDGE_Y), (EDGE_X, -EDGE_Y), (EDGE_X, EDGE_Y), (-EDGE_X, EDGE_Y)]
    yield _lines([[*corners, corners[0]]], SEAM, 0.5)
    yield _lines(decor, DECOR)
    yield _lines(cave, LINE, 1.8)


def _walls(room: Room) -> Iterator[Mark]:
    for wall in room.walls:
        colour, picture = MAGMA if wall.magma else WALL, Picture()
        picture.shape(
            wall.shape, (wall.left + wall.right) // 2, (wall.bottom + wall.top) // 2, False
        )
        yield _fill([space.wall_box(wall)], f"{colour}40")
        yield _strokes(picture.strokes, colour)


def _things(game: Game, number: int, room: int) -> Iterator[Mark]:
    """Each thing's path, and the thing as it first is at its widest."""
    for thing, strokes, path in watch(game, number, room, PATROL):
        kind = kind_of(type(thing))
        colour = BY_KIND.get(kind.name, BY_PLACE[kind.place])
        if len(path) > 1:
            yield _lines([_corners(path)], f"{colour}60")
        yield _strokes(strokes, colour)


def _corners(path: Sequence[Point]) -> list[Point]:
    """A path without the points at which it goes straight on."""
    turns = [
        here
        for last, here, then in zip(path, path[1:], path[2:], strict=False)
        if (here[0] - last[0], here[1] - last[1]) != (then[0] - here[0], then[1] - here[1])
    ]
    return [path[0], *turns, path[-1]]


def _stretches(route: Sequence[Place], room: int) -> Iterator[list[Point]]:
    """The unbroken parts of a route that lie in one room."""
    for visited, places in groupby(route, key=lambda place: place[0]):
        if visited == room:
            path: list[Point] = []
            for _, x, y in places:
                if path and max(abs(x - path[-1][0]), abs(y - path[-1][1])) > JUMP:
                    yield _corners(path)
                    path = []
                path.append((x, y))
            yield _corners(path)


def _overlay(overlay: Overlay, room: int) -> Iterator[Mark]:
    for visit in overlay.visits:
        if paths := list(_stretches(visit, room)):
            yield _lines(paths, VISIT, 2)
    yield _lines(_stretches(overlay.route, room), ROUTE)
    for _, x, y in (death for death in overlay.deaths if death[0] == room):
        yield _lines([[(x - 4, y - d), (x + 4, y + d)] for d in (-4, 4)], DEATH, 2)
    for _, x, y in (stop for stop in overlay.stops if stop[0] == room):
        square = [(x - 6, y - 6), (x + 6, y - 6), (x + 6, y + 6), (x - 6, y + 6), (x - 6, y - 6)]
        yield _lines([square], STOP, 1.5)
    said = [(place, text) for place, text in overlay.remarks if place[0] == room]
    for line, ((_, x, y), text) in enumerate(said):
        yield _lines([[(x - 4, y), (x, y + 4), (x + 4, y), (x, y - 4), (x - 4, y)]], REMARK, 1.5)
        # The texts stand in a list under the room's name, each with a line to its place.
        if text and (top := EDGE_Y - 22 - 10 * line) > -EDGE_Y:
            short = text if len(text) <= LONGEST_REMARK else f"{text[:LONGEST_REMARK]}..."
            yield _lines([[(-EDGE_X + 5, top - 2), (x, y)]], f"{REMARK}60", 0.5)
            yield Label(printable(short), (-EDGE_X + 5, -top), REMARK, 8)


def _names(level: LevelFile, room: int, cells: Sequence[Cell]) -> Iterator[Mark]:
    """The room's name, and that of each neighbour which the map could not put beside it."""
    column, row = cells[room]
    text = level.room_names[room]
    for way, (across, down) in STEPS.items():
        to = level.level.rooms[room].exits[way]
        if to != NO_EXIT and cells[to] != (column + across, row + down):
            text += f"  ({way.name.lower()}: {level.room_names[to]})"
    yield Label(text, (-EDGE_X + 5, -EDGE_Y + 10), NAME, 9)
