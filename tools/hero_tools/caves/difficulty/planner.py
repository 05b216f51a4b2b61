"""How a model player chooses its next few moves.

It searches greedily for a sequence of moves, most of a second long, that brings it nearer to its
goal. Passing close to a hazard has a price, so where the straight way is risky it backs up and
tries others: waiting, going round, or coming level with a creature to shoot it. All prices are in
frames of progress.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from hero_tools.caves.difficulty.motion import Motion, Move, Pose
from hero_tools.caves.difficulty.sight import Hazard, Sight
from hero_tools.caves.difficulty.skills import Skill

BEAT = 6
"""The frames of a move."""
MOST_EXPANSIONS = 45
"""A model that has weighed the moves from so many poses takes the best that it has."""
SPUN_UP = 5
"""In units: a rotor that is climbing is as good as this much height."""
POINT_BLANK = 14
"""In units: a model does not count on a shot at a creature that is nearer than this."""

GRAZE = 150
"""The price of a move that ends touching a hazard. It falls to nothing at the skill's margin."""
DEATH = 1000
KILL = -4
THRUST = 0.15
"""For each frame of it."""
FIDGET = 0.6
"""For a change of direction."""
RESOLVE = -0.3
"""For each move, so that of two equal plans the search goes on with the longer."""

Goal = Callable[[Pose], float]
"""What is left to do from a pose."""


class Step(NamedTuple):
    """The imagined end of a move, and of all the moves before it."""

    pose: Pose
    move: Move
    frames: int
    """Since the model's last look."""
    killed: int = 0
    """The bits of the creatures that it expects to have shot."""
    cost: float = 0
    risk: float = 0
    """That part of the cost which is for coming close to hazards."""
    before: Step | None = None

    def since(self, start: Step) -> list[Step]:
        """The steps that lead from an earlier one to this."""
        return [*self.before.since(start), self] if self is not start and self.before else []


class Planner:
    """Imagines moves in the room that the model last looked at."""

    def __init__(self, motion: Motion, sight: Sight, skill: Skill, sides: Sequence[int]) -> None:
        self._motion, self._sight, self._skill = motion, sight, skill
        lifts = 0, min(skill.shortest_tap, BEAT - 1), BEAT
        self._moves = [motion.move(side, lifting, BEAT) for lifting in lifts for side in sides]
        self._coasts = self._moves[: len(sides)]
        self.room = 0
        self.broken: Sequence[int] = ()
        self.has_fuel = True
        self.caution = 1.0
        """Scales the price of coming close to a hazard. It sinks as the model loses patience."""

    def search(self, start: Step, goal: Goal) -> list[Step]:
        """The best plan that the model finds from a step."""
        last_frame = start.frames + self._skill.horizon * BEAT
        serials = count()
        heap = [(0.0, next(serials), start)]
        seen = set()
        for _ in range(MOST_EXPANSIONS):
            if not heap:
                break
            *_, step = heappop(heap)
            if step.frames >= last_frame or step.cost >= DEATH:
                return step.since(start)
            for move in self._choices(step):
                after = self.imagine(step, move)
                _, x, y, (vy, spin, hover), _, facing_left = after.pose
                alike = after.frames, x >> 2, y >> 1, vy >> 7, spin, hover > BEAT, facing_left
                if (key := (alike, after.killed)) not in seen:
                    seen.add(key)
                    heappush(heap, (self.price(after, goal), next(serials), after))
        if not heap:
            return step.since(start) or [self.imagine(start, self._coasts[0])]
        # Out of time: a plan that has been thought through further is worth a detour.
        *_, step = min(heap, key=lambda entry: entry[0] - 2 * entry[2].frames)
        return step.since(start)

    def rehearse(self, start: Step, moves: Iterable[Move]) -> list[Step]:
        """Imagine an old plan again, from a new step."""
        steps = [start]
        for move in moves:
            steps.append(self.imagine(steps[-1], move))
        return steps[1:]

    def price(self, step: Step, goal: Goal) -> float:
        """The cost so far, and what is left to do."""
        left = goal(pose := step.pose)
        if step.move.lifting == BEAT:
            left = min(left, goal(Pose(pose.room, pose.x, pose.y + SPUN_UP, *pose[3:])))
        return step.cost + left

    def imagine(self, step: Step, move: Move, may_shoot: bool = True) -> Step:
        """The step that a move leads to."""
        pose = self._motion.after(step.pose, move, self.broken)
        frames, killed, risk = step.frames + move.frames, step.killed, 0.0
        if pose.room == self.room:
            if self._sight.expect(frames).rafts:
                pose = self._aboard(step, pose, frames)
            if hazards := self._sight.hazards_around(frames):
                killed |= self._shot(pose, frames) if may_shoot else 0
                start = step.pose if step.pose.room == pose.room else pose
                risk = self._risk(start, pose, (it for it in hazards if not it.bit & killed))
        cost = RESOLVE + THRUST * move.lifting + FIDGET * (move.side != step.move.side)
        cost += risk + KILL * (killed != step.killed)
        return Step(pose, move, frames, killed, step.cost + cost, step.risk + risk, step)

    def _risk(self, start: Pose, end: Pose, hazards: Iterable[Hazard]) -> float:
        """The price of the narrowest gap between a hazard and all that a move sweeps over."""
        half_width, half_height = self._motion.size
        across, up = self._sight.offset
        left, right = (start.x, end.x) if start.x < end.x else (end.x, start.x)
        bottom, top = (start.y, end.y) if start.y < end.y else (end.y, start.y)
        left, right = left - across - half_width, right - across + half_width
        bottom, top = bottom - up - half_height, top - up + half_height
        narrowest = margin = self._skill.margin
        for it in hazards:
            gap = max(it.left - right, left - it.right, it.bottom - top, bottom - it.top)
            narrowest = min(narrowest, gap)
        if narrowest >= 0:
            return self.caution * GRAZE * (1 - narrowest / margin) ** 2
        return self.caution * GRAZE + DEATH * min(-narrowest / margin, 1) ** 2

    def _choices(self, step: Step) -> Sequence[Move]:
        """A finger that has just tapped up cannot press it again at once."""
        tapped = 0 < step.move.lifting < step.move.frames
        return self._moves if self.has_fuel and not tapped else self._coasts

    def _shot(self, pose: Pose, frames: int) -> int:
        """The bits of the creatures that the laser would reach, from a safe distance."""
        (across, up), hit = self._sight.offset, 0
        x, y = pose.x - across, pose.y - up
        for left, right, bottom, top, bit in self._sight.expect(frames).hazards:
            if bit and bottom <= y <= top:
                distance = x - right if pose.facing_left else left - x
                clear = distance - POINT_BLANK
                if clear > 0 and distance < self._motion.tuning.laser_length:
                    ahead = -clear if pose.facing_left else clear
                    hit |= bit * self._motion.in_line(pose, ahead, self.broken)
        return hit

    def _aboard(self, step: Step, pose: Pose, frames: int) -> Pose:
        """A pose that has come down on a raft stands on it, and goes along with it."""
        rafts, earlier = self._sight.expect(frames).rafts, self._sight.expect(step.frames).rafts
        for (left, right, _, top), (left_before, *_) in zip(rafts, earlier, strict=False):
            deck = top + self._motion.size[1]
            x = pose.x + (left - left_before) * (step.pose.y == deck)
            if pose.y <= deck <= step.pose.y and left <= x <= right:
                return Pose(pose.room, x, deck, (0, *pose.rotor[1:]), True, pose.facing_left)
        return pose
