"""A level as a scene: its rooms side by side, with every line of the cave drawn out in depth.

The level's x and y are the scene's x and z. The cave is open towards negative y, where the
player of the flat game sits.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from hero_py import Game
from hero_py.content.caves import CaveProject
from hero_py.picture import Picture, Stroke
from hero_py.rules.atlas import EDGE_X, EDGE_Y, NO_EXIT, Wall
from hero_tools.caves.doors import with_ways_back
from hero_tools.caves.layout import STEPS, Cell
from hero_tools.caves.space import open_space, player_size, wall_box
from hero_tools.solid import partition
from hero_tools.solid.partition import Wire
from hero_tools.solid.scene import PLAIN, Face, Scene, Vertex

DEPTH = 36
"""From the middle of the cave to its front, and to its back."""
BLOCK_DEPTH = 24
"""The same for a wall that can be broken, so that one can see past it."""
HAZE = 330
BRIGHT = 127
PITCH = 2 * EDGE_X, 2 * EDGE_Y

Layout = Mapping[Cell, int]
"""The room in each cell of a grid."""
Point = tuple[float, float]


class Caves:
    """A level of a project, counted from 1, and the scenes that can be made of it."""

    def __init__(self, project: CaveProject, number: int) -> None:
        self.file = project.level(number)
        self.level = with_ways_back(self.file).level
        self._number = number
        self._game = Game(project.content())
        self._size = player_size(project.art.sprites)
        self.space = open_space(self.level, self._size)
        self._scenes: dict[frozenset[tuple[Cell, int]], Scene] = {}

    def scene(self, layout: Layout) -> tuple[Scene, Point]:
        """The scene of a layout, and where in it the centre of cell (0, 0) lies.

        A level that fits one grid has one scene, whichever room it is unfolded from.
        """
        left, top = min(layout)
        cells = {(column - left, row - top): room for (column, row), room in layout.items()}
        key = frozenset(cells.items())
        if key not in self._scenes:
            site = _Site()
            for cell in cells:
                site.x, site.z = cell[0] * PITCH[0], -cell[1] * PITCH[1]
                self._build_room(site, cells[cell])
                self._seal(site, cells, cell)
            self._scenes[key] = partition.build(site.faces, site.lines, HAZE)
        return self._scenes[key], (-left * PITCH[0], top * PITCH[1])

    def _build_room(self, site: _Site, index: int) -> None:
        room, (cave, decor) = self.level.rooms[index], self.file.drawing(index)
        for path in cave:
            site.sweep(path, DEPTH)
        for path in decor:
            site.draw(path, DEPTH, PLAIN)
        for wall in room.walls:
            site.block(wall)

        game = self._game
        if index == self.level.start_room:
            x, y, picture = self.level.start_x, self.level.start_y, Picture()
            picture.shape(game.content.sprites.standing.frame(0), x, y, False)
            site.stand(picture.strokes, x)
        game.start(self._number, (index, 0, 0))
        for thing, body in zip(room.things, game.state.bodies, strict=False):
            picture = Picture()
            thing.draw(picture, body, game.content.looks[type(thing)].frame(0))
            if thing.set_in_rock:
                for x0, y0, x1, y1, _ in picture.strokes:
                    site.draw([(x0, y0), (x1, y1)], 0, BRIGHT)
            else:
                site.stand(picture.strokes, body.x)

    def _seal(self, site: _Site, layout: Layout, cell: Cell) -> None:
        """Wall up each opening in a room's edge but those that lead to the room shown beyond."""
        index = layout[cell]
        for way, (across, down) in STEPS.items():
            to, up = self.level.rooms[index].exits[way], -down
            if layout.get((cell[0] + across, cell[1] + down)) == to:
                continue
            axis = abs(up)
            edge, half = PITCH[axis] // 2, self._size[1 - axis]
            reach = (across + up) * (edge - self._size[axis] * (to == NO_EXIT))
            along = range(-PITCH[1 - axis] // 2, PITCH[1 - axis] // 2 + 1)
            points = [(n, reach) if up else (reach, n) for n in along]
            for held, run in groupby(points, lambda point: self.space.holds(index, *point)):
                if held:
                    stretch = [point[1 - axis] for point in run]
                    ends = stretch[0] - half, stretch[-1] + half
                    site.sweep([(n, up * edge) if up else (across * edge, n) for n in ends], DEPTH)


class _Site:
    """Gathers faces and lines, given in the flat coordinates of the room at `x` and `z`."""

    def __init__(self) -> None:
        self.faces: list[Face] = []
        self.lines: list[Wire] = []
        self.x = self.z = 0

    def sweep(self, path: Sequence[Point], depth: float) -> None:
        """Draw a polyline out to this depth, each way."""
        for a, b in pairwise(path):
            corners = (a, -depth), (b, -depth), (b, depth), (a, depth)
            self.faces.append([self._point(*corner) for corner in corners])

    def draw(self, path: Sequence[Point], depth: float, intensity: int) -> None:
        """Lines that lie as in the flat game."""
        ends = [(*self._point(point, depth), 0) for point in path]
        self.lines += [(a, b, intensity) for a, b in pairwise(ends)]

    def stand(self, figure: Sequence[Stroke], pivot: float) -> None:
        """A figure that turns about an upright to face the viewer."""
        for x0, y0, x1, y1, _ in figure:
            a, b = ((*self._point((pivot, y), 0), x - pivot) for x, y in ((x0, y0), (x1, y1)))
            self.lines.append((a, b, BRIGHT))

    def block(self, wall: Wall) -> None:
        """A box with a crack across each upright side, as in the flat game; magma has two."""
        left, right, bottom, top = wall_box(wall)
        rim = [(left, bottom), (right, bottom), (right, top), (left, top)]
        self.sweep([*rim, rim[0]], BLOCK_DEPTH)
        depths = -BLOCK_DEPTH, BLOCK_DEPTH
        self.faces += [[self._point(point, depth) for point in rim] for depth in depths]
        posts = [(left, depths[0]), (right, depths[0]), (right, depths[1]), (left, depths[1])]
        for (x0, y0), (x1, y1) in pairwise([*posts, posts[0]]):
            for z0, z1 in [(bottom, top), (top, bottom)][: 1 + wall.magma]:
                a, b = (*self._point((x0, z0), y0), 0), (*self._point((x1, z1), y1), 0)
                self.lines.append((a, b, BRIGHT if wall.magma else PLAIN))

    def _point(self, point: Point, depth: float) -> Vertex:
        return self.x + point[0], depth, self.z + point[1]
