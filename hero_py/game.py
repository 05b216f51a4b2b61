"""A game run by Python, behind the interface that it shares with the running cartridge."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from hero_py.kit import Pen
from hero_py.layout import Values
from hero_py.picture import CheckedPicture, Picture, Stroke
from hero_py.ruleset import Content, RulesError, Ruleset, ruleset_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Machine(Protocol):
    """A game that runs frame by frame: in Python, or as a cartridge in the emulator."""

    @property
    def content(self) -> Content:
        """What it plays."""

    @property
    def rules(self) -> Ruleset:
        """What it plays by."""

    @property
    def sound(self) -> bytes:
        """The sound chip's registers 0 to 10."""

    def step(self, controls: int) -> None:
        """Run one frame. `controls` is made of `Control` bits; opposite directions cancel."""

    def strokes(self) -> ArrayLike:
        """The last frame's lit lines: rows of x0, y0, x1, y1 in units, and intensity."""

    def snapshot(self) -> Values:
        """The state, in the order of the rules' layout."""

    def restore(self, values: Values) -> None:
        """Go on from a snapshot, which may come from the other kind of machine."""

    def load(self, content: Content) -> None:
        """Go on from the same state with other content for the same rules."""


class Game:
    """The rules, run by Python. Any number of games can exist side by side.

    An exception in the rules comes out as a `RulesError` that names their line.

    >>> game = Game()
    >>> game.start(level=1)
    >>> game.step(0)
    >>> game.state.player.fuel >> 8
    255
    """

    def __init__(self, content: Content | None = None) -> None:
        """Power on, with the shipped project unless given other content."""
        if content is None:
            from hero_py.content import load_project

            content = load_project().content()
        self.content: Content = content
        self.rules = ruleset_of(content)
        try:
            self.world = self.rules.power_on(content)
        except (Exception, SystemExit) as error:
            raise self.rules.blame(error) from error
        self.state: Any = self.rules.state_of(self.world)
        """The live state."""

    @property
    def sound(self) -> bytes:
        return self.rules.sound_of(self.world)

    def start(self, level: int, entry: tuple[int, int, int] | None = None) -> None:
        """Begin a new game of caves on the first playing frame of a level, counted from 1.

        `entry` is another place to start than the level's own: a room's index, x and y.
        """
        self.rules.start(self.world, level, entry)

    def step(self, controls: int) -> None:
        try:
            self.rules.step(self.world, controls)
        except (Exception, SystemExit) as error:
            raise self.rules.blame(error) from error

    def draw(self, pen: Pen) -> None:
        """Draw the last frame with a pen of one's own."""
        try:
            self.world.draw(pen)
        except (Exception, SystemExit) as error:
            raise self.rules.blame(error) from error

    def strokes(self) -> list[Stroke]:
        return self.picture(self.snapshot()).strokes

    def picture(self, before: Values) -> Picture:
        """Draw the last frame, whose snapshot is given.

        Python draws only some frames and the cartridge all, so a draw must change nothing.
        """
        picture = CheckedPicture()
        self.draw(picture)
        if (after := self.snapshot()) != before:
            self.restore(before)
            rows = zip(self.rules.layout.index, before, after, strict=True)
            name = next(name for name, was, now in rows if was != now)
            code = self.world.draw.__code__
            place = f"{Path(code.co_filename).name}:{code.co_firstlineno}"
            raise RulesError(f"{place}: `draw` changed `{name}`, and only `step` may change state")
        return picture

    def snapshot(self) -> Values:
        try:
            return self.rules.layout.flatten(self.state)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            cause = "a field holds something else than it is declared to"
            raise RulesError(f"{cause} ({error}); `hero build` names the line") from error

    def restore(self, values: Values) -> None:
        self.rules.layout.unflatten(self.state, values)
        self.rules.settle(self.world)

    def load(self, content: Content) -> None:
        self.content = content
        for name, value in self.rules.in_rom(content).items():
            setattr(self.world, name, value)
        self.rules.settle(self.world)
