"""The rules in Python, under the debugger.

Python cannot suspend a function without a thread, but a frame of a game is short, and the same
each time. So to stop at a line, a trace function raises an exception there, which leaves the state
as it was at that moment. To go on, the frame is run again from its start, and the lines that were
passed before are counted off. A change of the state is made again at the same count.
"""

from __future__ import annotations

import inspect
import sys
import traceback
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, fields, is_dataclass
from types import CodeType, FrameType
from typing import Any

from hero_py.content import Project
from hero_py.content.problems import unknown
from hero_py.game import Game
from hero_py.layout import Values
from hero_py.picture import SQUARE, Stroke
from hero_py.ruleset import RulesError
from hero_tools.clock import FRAME_CYCLES
from hero_tools.debugger.console import HISTORY
from hero_tools.debugger.fields import fields_within, with_field
from hero_tools.debugger.source import Call, Sources, StepMode
from hero_tools.errors import UsageError
from hero_tools.hooks import Row, hooks_for

LONGEST_VALUE = 200


class _Stop(BaseException):
    """It passes through the rules, and through what blames them for their own exceptions."""


@dataclass
class _Progress:
    """How far a frame has come."""

    start: Values
    controls: int
    lines: int = 0
    changes: dict[int, Values] = field(default_factory=dict)
    """The state as the user has set it, by the count of lines at which they did."""


class PythonTarget:
    """A game, played by its rules in Python."""

    reach = SQUARE

    def __init__(self, game: Game, project: Project) -> None:
        self.game, self.hooks, self.sources = game, hooks_for(project), Sources(project.rules)
        self.stopped = ""
        """Why the last step ended early, if it did."""
        self._files = {str(path): name for name, path in self.sources.paths.items()}
        self._history: deque[Values] = deque(maxlen=HISTORY)
        self._frames = 0
        self._progress: _Progress | None = None
        self._calls: list[Call] = []
        self._picture: list[Stroke] = []
        self._breaks: set[str] = set()
        self._watched: dict[str, int] = {}

    @property
    def sound(self) -> bytes:
        return self.game.sound

    def strokes(self) -> list[Stroke]:
        """The last whole frame."""
        return self._picture

    def state(self) -> Row:
        return self.hooks.describe(self.game.snapshot())

    def calls(self) -> list[Call]:
        """The functions that are running, the innermost last. Between frames there are none."""
        return self._calls

    def progress(self) -> str:
        return f"Frame {self._frames:,}"

    def set_field(self, name: str, text: str) -> None:
        before = self.game.snapshot()
        try:
            self.game.restore(values := with_field(self.hooks, before, name, text))
        except LookupError:
            self.game.restore(before)
            raise UsageError(
                f"with that {name}, the rules would look up what is not there"
            ) from None
        if self._progress:
            self._progress.changes[self._progress.lines] = values

    def is_data(self, name: str) -> bool:
        """Whether a name is that of some state, or else of a line. Raises UsageError if neither."""
        if fields_within(name, self.hooks.layout.index):
            return True
        file, _, line = name.partition(":")
        if file not in self.sources.paths:
            raise UsageError(
                unknown("place", name, [*self.hooks.layout.index, *self.sources.paths])
            )
        module = compile(self.sources.text(file), file, "exec")
        if line not in map(str, _lines_within(module)):
            raise UsageError(f"no code runs at {name} during a frame")
        return False

    def set_stops(self, breaks: Collection[str], watches: Collection[str]) -> None:
        """Stop before these lines, and after any line that changes these fields."""
        index = self.hooks.layout.index
        self._breaks = set(breaks)
        self._watched = {
            path: index[path] for name in watches for path in fields_within(name, index)
        }

    def step_frame(self, controls: int) -> int:
        """Run to the end of the frame, or to a stop. Gives the cycles that a frame would last."""
        self._run(controls, None)
        return FRAME_CYCLES

    def step_line(self, controls: int, step: StepMode) -> None:
        """Run to another line. From the last line of a frame, that is the first of the next."""
        depth = len(self._calls) - (step is StepMode.OUT) if self._calls else 1
        self._run(controls, lambda now: step is StepMode.INTO or now <= depth)
        if not self._progress and not self.stopped:
            self._run(controls, lambda now: True)

    def back_frame(self) -> None:
        """Go back to the start of this frame, or from there to that of the last."""
        if self._progress:
            self.game.restore(self._progress.start)
        elif self._history:
            self.game.restore(self._history.pop())
            self._frames -= 1
        self._progress, self._calls, self.stopped = None, [], ""
        self._picture = self.game.strokes()

    def _run(self, controls: int, ends_at_depth: Callable[[int], bool] | None) -> None:
        game, layout = self.game, self.hooks.layout
        if progress := self._progress:
            game.restore(progress.start)
        else:
            progress = self._progress = _Progress(game.snapshot(), controls)
        self.stopped, tracing = "", sys.gettrace()
        tracer = _Tracer(self, progress, ends_at_depth)
        try:
            if ends_at_depth or progress.lines or self._breaks or self._watched:
                sys.settrace(tracer.enter)
            game.step(progress.controls)
            picture = game.strokes()
        except _Stop:
            return
        except RulesError as error:
            assert error.__cause__
            self._calls = self._described(traceback.walk_tb(error.__cause__.__traceback__))
            self.stopped = str(error)
            return
        finally:
            sys.settrace(tracing)
        self._history.append(progress.start)
        self._progress, self._calls, self._picture = None, [], picture
        self._frames += 1
        if not layout.in_range(values := game.snapshot()):
            self.stopped = "; ".join(each.complaint(value) for each, value in layout.strays(values))
        else:
            self.stopped = tracer.written()

    def _described(self, frames: Iterable[tuple[FrameType, int]]) -> list[Call]:
        return [
            Call(
                frame.f_code.co_qualname,
                self._files[frame.f_code.co_filename],
                line,
                tuple((k, _brief(v)) for k, v in frame.f_locals.items() if k.isidentifier()),
            )
            for frame, line in frames
            if frame.f_code.co_filename in self._files
        ]


class _Tracer:
    """Follows one run of a frame, line by line."""

    def __init__(
        self, target: PythonTarget, progress: _Progress, ends: Callable[[int], bool] | None
    ) -> None:
        self.target, self.progress, self.ends = target, progress, ends
        self.lines = self.depth = 0
        self.place = ""
        self.values = progress.start

    def enter(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename not in self.target._files:
            return None
        self.depth += 1
        return self.trace

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        target, progress = self.target, self.progress
        self.depth -= event == "return"
        if event != "line":
            return self.trace
        self.lines += 1
        if self.lines in progress.changes:
            target.game.restore(progress.changes[self.lines])
        written = self.written()
        self.place = f"{target._files[frame.f_code.co_filename]}:{frame.f_lineno}"
        if self.lines > progress.lines:
            target.stopped = written or f"Stopped at {self.place}" * (self.place in target._breaks)
            if target.stopped or (self.ends and self.ends(self.depth)):
                progress.lines = self.lines
                target._calls = target._described(reversed([*traceback.walk_stack(frame)]))
                raise _Stop
        return self.trace

    def written(self) -> str:
        """Say which watched fields the last line has changed, if any."""
        if not self.target._watched:
            return ""
        before, self.values = self.values, self.target.game.snapshot()
        names = [name for name, at in self.target._watched.items() if before[at] != self.values[at]]
        return f"Stopped after {self.place}: it wrote to {', '.join(names)}" * bool(names)


def _lines_within(code: CodeType) -> set[int | None]:
    """The lines of the functions in some code, less each one's own `def`."""
    lines: set[int | None] = set()
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        if inner.co_flags & inspect.CO_NEWLOCALS:
            lines |= {line for _, _, line in inner.co_lines()} - {inner.co_firstlineno}
        lines |= _lines_within(inner)
    return lines


def _brief(value: object) -> str:
    """A variable's value. A whole game or its content would take long to spell, and say little."""
    inner = [getattr(value, each.name) for each in fields(value)] if is_dataclass(value) else []
    if any(not isinstance(each, int) for each in inner) or not (inner or isinstance(value, int)):
        return type(value).__name__
    return repr(value)[:LONGEST_VALUE]
