"""One look at a scene. Cells are met from front to back: the lines of each are tested against
the mask, and then its faces are added to the mask.

A line that grazes the rim of a face meets set and clear pixels by turns. So that it stays one
stroke, it is broken only where all four pixels about it are set. A stroke then reaches from its
first clear pixel to its last, and counts only if somewhere all four were clear.
"""

from array import array
from dataclasses import dataclass, field
from typing import final

from cython import ccall, cclass, cfunc

from hero_tools.solid.mask import FAR, Doubles, Mask
from hero_tools.solid.scene import Node

CENTRE = 128.0  # of the mask; it is the focal length too, so the view is 90 degrees wide
RIM = 127.0  # how far from the centre a line may go
NEAR = 0.25  # the near plane
CORNER = 2.0  # a stroke that stops this few pixels short of its piece's end is drawn on to it
SHORTEST = 1.0
PIECE = 10  # numbers for each in a node


@final
@cclass
@dataclass
class Run:
    """A stretch of a line that is nowhere wholly covered. Places are pixels along the line."""

    start: float = 0
    end: float = 0
    first: float = FAR  # the part that is drawn
    last: float = -FAR
    sure: bool = False
    distance: float = FAR  # of the nearest point drawn
    way_x: float = 0  # the line on the screen: its direction, and how far left of centre it passes
    way_y: float = 0
    offset: float = 0
    intensity: float = 0

    @cfunc
    def join(self, other: "Run") -> None:
        self.end = max(self.end, other.end)
        self.first, self.last = min(self.first, other.first), max(self.last, other.last)
        self.sure = self.sure or other.sure
        self.distance = min(self.distance, other.distance)


@final
@cclass
@dataclass
class Sight:
    """Call `walk`, and then `strokes`."""

    axes: Doubles = field(default_factory=lambda: array("d", [0]))
    mask: Mask = field(default_factory=Mask)
    runs: list[tuple[float, float, int, Run]] = field(default_factory=list)  # by line and start
    x: float = 0  # the last point that `look_at` took, as the eye has it
    y: float = 0
    z: float = 0
    enter: float = 0  # the shares of the piece at hand between which it is in view
    leave: float = 0

    @ccall
    def walk(self, root: Node, axes: Doubles) -> None:
        """Meet every cell that may show. `axes` is the eye's place, and its right, up and ahead."""
        self.axes = axes
        pending = [(root, False)]
        while pending:
            node, reached = pending.pop()
            if reached:
                if node.pieces:
                    self.trace_all(node.pieces)
                if node.faces:
                    self.cover_all(node.faces)
            elif self.may_show(node.box[0], node.box[1]):
                near, far = node.front, node.back
                if self.behind(node.plane):
                    near, far = far, near
                if far is not None:
                    pending.append((far, False))
                pending.append((node, True))
                if near is not None:
                    pending.append((near, False))

    def strokes(self) -> object:
        """A flat array: x0, y0, x1, y1, intensity and distance for each stroke."""
        joined: list[Run] = []
        run: Run
        last: Run = Run()
        line: float
        last_line: float = FAR
        self.runs.sort()
        for line, _, _, run in self.runs:
            if line == last_line and run.start <= last.end + SHORTEST:
                last.join(run)
            else:
                joined.append(run)
                last, last_line = run, line
        rows: list[float] = []
        for run in joined:
            if run.sure and run.last - run.first > SHORTEST:
                x: float = -run.way_y * run.offset
                y: float = run.way_x * run.offset
                rows += (x + run.way_x * run.first, y + run.way_y * run.first)
                rows += (x + run.way_x * run.last, y + run.way_y * run.last)
                rows += (run.intensity, run.distance)
        return array("d", rows)

    @cfunc
    def look_at(self, x: float, y: float, z: float) -> None:
        x, y, z = x - self.axes[0], y - self.axes[1], z - self.axes[2]
        self.x = x * self.axes[3] + y * self.axes[4] + z * self.axes[5]
        self.y = x * self.axes[6] + y * self.axes[7] + z * self.axes[8]
        self.z = x * self.axes[9] + y * self.axes[10] + z * self.axes[11]

    @cfunc
    def behind(self, plane: tuple[float, ...]) -> bool:
        height: float = plane[3]
        axis: int
        for axis in range(3):
            slope: float = plane[axis]
            height += slope * self.axes[axis]
        return height < 0

    @cfunc
    def may_show(self, low: tuple[float, ...], high: tuple[float, ...]) -> bool:
        """False if a box lies outside the view, or wholly under the mask."""
        left: float = FAR
        bottom: float = FAR
        right: float = -FAR
        top: float = -FAR
        outside: int = 31  # a bit for each side of the view that all corners lie beyond
        close: bool = False
        corner: int
        for corner in range(8):
            self.look_at(
                (high if corner & 1 else low)[0],
                (high if corner & 2 else low)[1],
                (high if corner & 4 else low)[2],
            )
            x: float = self.x
            y: float = self.y
            z: float = self.z
            outside &= (z < NEAR) + 2 * (x < -z) + 4 * (x > z) + 8 * (y < -z) + 16 * (y > z)
            if z < NEAR:
                close = True
            else:
                left, right = min(left, screen(x, z)), max(right, screen(x, z))
                bottom, top = min(bottom, screen(y, z)), max(top, screen(y, z))
        return not outside and (close or not self.mask.covers_box(left, bottom, right, top))

    @cfunc
    def cover_all(self, faces: Doubles) -> None:
        at: int = 0
        while at < len(faces):
            count: int = int(faces[at])
            self.cover(faces, at + 1, count)
            at += 1 + 3 * count

    @cfunc
    def cover(self, faces: Doubles, first: int, count: int) -> None:
        """Add to the mask what lies of a face beyond the near plane."""
        cut_x: float = FAR  # where a side last crossed that plane
        cut_y: float = FAR
        at: int = first + 3 * count - 3
        self.look_at(faces[at], faces[at + 1], faces[at + 2])
        for at in range(first, first + 3 * count, 3):
            x0: float = self.x
            y0: float = self.y
            z0: float = self.z
            self.look_at(faces[at], faces[at + 1], faces[at + 2])
            x1: float = self.x
            y1: float = self.y
            z1: float = self.z
            if z0 > z1:
                x0, y0, z0, x1, y1, z1 = x1, y1, z1, x0, y0, z0
            if z1 < NEAR:
                continue
            if z0 < NEAR:
                share: float = (NEAR - z0) / (z1 - z0)
                x0, y0, z0 = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, NEAR
                if cut_x != FAR:
                    self.mask.border(cut_x, cut_y, screen(x0, z0), screen(y0, z0))
                cut_x, cut_y = screen(x0, z0), screen(y0, z0)
            self.mask.border(screen(x0, z0), screen(y0, z0), screen(x1, z1), screen(y1, z1))
        self.mask.fill()

    @cfunc
    def trace_all(self, pieces: Doubles) -> None:
        """Clip each piece to the view, and trace what is left."""
        slope: float = RIM / CENTRE
        at: int
        for at in range(0, len(pieces), PIECE):
            self.look_at(pieces[at + 1], pieces[at + 2], pieces[at + 3])
            x: float = self.x + pieces[at + 4]
            y: float = self.y
            z: float = self.z
            self.look_at(pieces[at + 5], pieces[at + 6], pieces[at + 7])
            dx: float = self.x + pieces[at + 8] - x
            dy: float = self.y - y
            dz: float = self.z - z
            self.enter, self.leave = 0, 1
            self.keep(z - NEAR, dz)
            self.keep(slope * z - x, slope * dz - dx)
            self.keep(slope * z + x, slope * dz + dx)
            self.keep(slope * z - y, slope * dz - dy)
            self.keep(slope * z + y, slope * dz + dy)
            if self.enter < self.leave:
                z0: float = z + dz * self.enter
                z1: float = z + dz * self.leave
                x0: float = screen(x + dx * self.enter, z0)
                y0: float = screen(y + dy * self.enter, z0)
                x1: float = screen(x + dx * self.leave, z1)
                y1: float = screen(y + dy * self.leave, z1)
                self.trace(pieces[at], pieces[at + 9], x0, y0, z0, x1, y1, z1)

    @cfunc
    def keep(self, height: float, rise: float) -> None:
        """Keep the part of a piece where `height + share * rise` is not negative."""
        if rise > 0:
            self.enter = max(self.enter, -height / rise)
        elif rise < 0:
            self.leave = min(self.leave, -height / rise)
        elif height < 0:
            self.leave = 0

    @cfunc
    def trace(
        self,
        line: float,
        intensity: float,
        x0: float,
        y0: float,
        z0: float,
        x1: float,
        y1: float,
        z1: float,
    ) -> None:
        """Step along a piece on the screen, less than a pixel at a time, and note its runs."""
        length: float = ((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)) ** 0.5
        if length < 1e-4:
            return
        way_x: float = (x1 - x0) / length
        way_y: float = (y1 - y0) / length
        origin: float = (x0 - CENTRE) * way_x + (y0 - CENTRE) * way_y
        steps: int = int(length) + 1
        stride: float = length / steps
        run: Run
        running: bool = False
        step: int
        for step in range(steps):
            gone: float = step * stride
            x: float = x0 + way_x * (gone + stride / 2)
            y: float = y0 + way_y * (gone + stride / 2)
            covered: int = self.mask.covers(x - 0.5, y - 0.5) + self.mask.covers(x + 0.5, y - 0.5)
            covered += self.mask.covers(x - 0.5, y + 0.5) + self.mask.covers(x + 0.5, y + 0.5)
            if covered == 4:
                running = False
                continue
            if not running:
                running, run = True, Run()
                run.start, run.intensity = origin + gone, intensity
                run.way_x, run.way_y = way_x, way_y
                run.offset = (y0 - CENTRE) * way_x - (x0 - CENTRE) * way_y
                self.runs.append((line, run.start, len(self.runs), run))
            run.end = origin + gone + stride
            if not self.mask.covers(x, y):
                cornered: bool = run.start == origin and gone <= CORNER
                run.first = min(run.first, origin if cornered else origin + gone)
                run.last = run.end
                run.sure = run.sure or not covered
                ahead: float = z0 * z1 / (z1 + (z0 - z1) * (step + 0.5) / steps)
                across, up = x / CENTRE - 1, y / CENTRE - 1
                run.distance = min(run.distance, ahead * (1 + across * across + up * up) ** 0.5)
        if running and run.end - run.last <= CORNER:
            run.last = run.end


@cfunc
def screen(across: float, depth: float) -> float:
    """The place on the mask of a point that lies so far to the right, or up, and so far ahead."""
    return CENTRE + CENTRE * across / depth
