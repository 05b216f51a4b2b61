"""The Python game, behind the interface that it shares with the running cartridge."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from hero_py import record
from hero_py.kit.pen import Pen
from hero_py.picture import Picture, Stroke
from hero_py.record import Values
from hero_py.rules import player, screens
from hero_py.rules.atlas import Content
from hero_py.rules.state import Control, Mode, State
from hero_py.rules.world import World

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def _on_a_stick(controls: int) -> int:
    for axis in Control.LEFT | Control.RIGHT, Control.UP | Control.DOWN:
        if controls & axis == axis:
            controls ^= axis
    return controls


ON_A_STICK = [_on_a_stick(controls) for controls in range(256)]
"""Each set of controls as a controller can give it: opposite directions cancel."""
IN_A_ROOM = (Mode.PLAYING, Mode.PAUSED, Mode.DYING)
"""The modes that show a room, and the player in it."""


class Machine(Protocol):
    """A game that runs frame by frame: in Python, or as a cartridge in the emulator."""

    @property
    def content(self) -> Content:
        """What it plays."""

    @property
    def sound(self) -> bytes:
        """The sound chip's registers 0 to 10."""

    def step(self, controls: int) -> None:
        """Run one frame. `controls` is made of `Control` bits; opposite directions cancel."""

    def strokes(self) -> ArrayLike:
        """The last frame's lit lines: rows of x0, y0, x1, y1 in units, and intensity."""

    def snapshot(self) -> Values:
        """The state, in the order of `record.FIELDS`."""

    def restore(self, values: Values) -> None:
        """Go on from a snapshot, which may come from the other kind of machine."""

    def load(self, content: Content) -> None:
        """Go on from the same state with other content, which must hold its level and room."""


class Game:
    """The rules, run by Python. Any number of games can exist side by side.

    >>> game = Game()
    >>> game.start(level=1)
    >>> game.step(Control.UP)
    >>> game.state.player.fuel >> 8
    254
    """

    def __init__(self, content: Content | None = None) -> None:
        """Power on, with the shipped project unless given other content."""
        if content is None:
            from hero_py.content import load_project

            content = load_project().content()
        self._world = World(content)
        self._world.boot()

    @property
    def content(self) -> Content:
        return self._world.content

    @property
    def state(self) -> State:
        """The live state. Positions, speeds and fuel count in 1/256."""
        return self._world.state

    @property
    def sound(self) -> bytes:
        return bytes(self._world.state.sound.registers)

    def start(self, level: int, entry: tuple[int, int, int] | None = None) -> None:
        """Begin a new game on the first playing frame of a level, counted from 1.

        `entry` is another place to start than the level's own: a room's index, x and y.
        """
        world = self._world
        world.new_game(level - 1)
        if entry:
            world.state.room, world.state.player.entry_x, world.state.player.entry_y = entry
            world.locate()
            player.equip(world)
        world.state.enter(Mode.PLAYING)

    def step(self, controls: int) -> None:
        self._world.step(ON_A_STICK[controls])

    def draw(self, pen: Pen) -> None:
        """Draw the last frame with a pen of one's own."""
        screens.draw(self._world, pen)

    def strokes(self) -> list[Stroke]:
        picture = Picture()
        self.draw(picture)
        return picture.strokes

    def snapshot(self) -> Values:
        return record.flatten(self._world.state)

    def restore(self, values: Values) -> None:
        record.unflatten(self._world.state, values)
        self._world.locate()

    def load(self, content: Content) -> None:
        self._world.content = content
        self._world.locate()
