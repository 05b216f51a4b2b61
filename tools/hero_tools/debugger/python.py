"""The rules in Python, under the debugger."""

from __future__ import annotations

from numpy.typing import ArrayLike

from hero_py.picture import SQUARE
from hero_tools.clock import FRAME_CYCLES
from hero_tools.hooks import Row, hooks_for
from hero_tools.play.session import Session


class PythonTarget:
    """A game, played by the rules in Python."""

    reach = SQUARE

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def sound(self) -> bytes:
        return self.session.machines[0].sound

    def strokes(self) -> ArrayLike:
        return self.session.machines[0].strokes()

    def state(self) -> Row:
        return hooks_for(self.session.project).describe(self.session.machines[0].snapshot())

    def progress(self) -> str:
        return f"Frame {self.session.frame:,}"

    def step_frame(self, controls: int) -> int:
        """Run a frame. Gives the cycles that it would last."""
        self.session.step(controls)
        return FRAME_CYCLES

    def back_frame(self) -> None:
        self.session.rewind(1)
