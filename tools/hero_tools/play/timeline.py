"""A run as it is being played: every frame's controls, and what is needed to go back to any."""

from __future__ import annotations

import marshal
import re
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import pairwise

from hero_py.content import Change, Run, Script
from hero_py.content.recordings import Recorded
from hero_py.content.scripts import MOST_FRAMES, MOST_INPUTS
from hero_py.files import MOST_BYTES
from hero_py.layout import Values
from hero_tools.recordings.hooks import RecordingHooks
from hero_tools.recordings.states import StateLog

KEYFRAME = 50
"""The state is kept once in this many frames. The frames between are run again when wanted."""
LINE_BYTES = 25
"""Of a long line of inputs."""
SAME_BYTES = re.compile(rb"(.)\1*", re.DOTALL)


class Timeline:
    """A script that can grow and be cut back. Frame n is the moment after n steps."""

    def __init__(self, script: Script, start: Values, hooks: RecordingHooks) -> None:
        self.hooks = hooks
        self.opening = replace(script, inputs=())
        self.controls = bytearray()
        self.changes: dict[int, dict[str, str]] = {}
        """The tuning values that change just after a frame."""
        self._keyframes: list[bytes] = []
        self._log = StateLog([hooks.layout.index[name] for name in hooks.fields])
        self._visited: set[tuple[str, int]] = set()
        self.reach(0, start)
        self._runs = 0
        for step in script.inputs:
            if isinstance(step, Change):
                self.change(len(self), *step)
            else:
                self.add(step.controls, step.frames)

    def __len__(self) -> int:
        return len(self.controls)

    @property
    def full(self) -> bool:
        """Whether it is close to the most that a script may hold."""
        lines = self._runs + sum(len(values) + 1 for values in self.changes.values())
        size = lines * LINE_BYTES + self._log.size * 4 // 3  # as Base64
        return max(lines / MOST_INPUTS, len(self) / MOST_FRAMES, size / MOST_BYTES) > 0.95

    def add(self, controls: int, frames: int = 1) -> None:
        """Go on with these controls."""
        self._runs += not self.controls or self.controls[-1] != controls
        self.controls += bytes([controls]) * frames

    def change(self, frame: int, name: str, value: str) -> None:
        """Set a tuning value from a frame on."""
        self.changes[frame] = self.changes.get(frame, {}) | {name: value}
        self._forget(frame)

    def cut(self, frame: int) -> None:
        """Drop all that comes after a frame."""
        self._runs -= len(SAME_BYTES.findall(self.controls, max(frame - 1, 0))) - (frame > 0)
        del self.controls[frame:]
        self.changes = {at: values for at, values in self.changes.items() if at < frame}
        self._forget(frame)

    def settings(self, frame: int) -> dict[str, str]:
        """The tuning values under which a frame was run."""
        settings = dict(self.opening.settings)
        for at in sorted(at for at in self.changes if at < frame):
            settings |= self.changes[at]
        return settings

    def reach(self, frame: int, state: Values) -> None:
        """Take note of the state at a frame, unless that frame has been run before."""
        if frame == len(self._log):
            self._log.add(state)
            index = self.hooks.layout.index
            self._visited.update((name, state[index[name]]) for name in self.hooks.index_fields)
        if frame == len(self._keyframes) * KEYFRAME:
            self._keyframes.append(_packed(state))

    def before(self, frame: int) -> tuple[int, Values]:
        """The last frame before this one whose state is kept, or frame 0, with that state."""
        index = min(max(frame - 1, 0) // KEYFRAME, len(self._keyframes) - 1)
        return index * KEYFRAME, marshal.loads(self._keyframes[index])

    def copy(self) -> Timeline:
        """A timeline that later changes to this one leave alone."""
        twin = copy(self)
        twin.controls, twin.changes = self.controls.copy(), self.changes.copy()
        twin._keyframes, twin._log = self._keyframes.copy(), self._log.copy()
        twin._visited = self._visited.copy()
        return twin

    def script(self, start: int = 0) -> Script:
        """Its opening, and its inputs from a frame on."""
        return replace(self.opening, inputs=tuple(self._inputs(start)))

    def recording(self, continued: bool = False) -> Script:
        """Its script, with what it was made on and every state that it has reached."""
        content = self.hooks.project.content(self.opening.preset, self.opening.settings)
        made_on = {
            topic.name: topic.values
            for topic in self.hooks.topics(content)
            if topic.when is None or topic.when in self._visited
        }
        recorded = Recorded(made_on, self.hooks.fields, self._log.blocks(), continued=continued)
        return replace(self.script(), recorded=recorded)

    def _inputs(self, start: int) -> Iterator[Run | Change]:
        marks = sorted({start, len(self), *(at for at in self.changes if at > start)})
        for first, last in pairwise([*marks, len(self)]):
            yield from (Change(*item) for item in self.changes.get(first, {}).items())
            for run in SAME_BYTES.finditer(self.controls, first, last):
                yield Run(run.end() - run.start(), self.controls[run.start()])

    def _forget(self, frame: int) -> None:
        del self._keyframes[frame // KEYFRAME + 1 :]
        self._log.cut(frame + 1)


def _packed(state: Values) -> bytes:
    return marshal.dumps(tuple(map(int, state)))
