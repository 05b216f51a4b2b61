"""Model players: each looks, plans and presses keys, over and over, in a closed loop.

Once a beat, a model looks at the game. What it then decides reaches the keys only after its
reaction time, and until then the moves that it has already decided on play out. So it first
imagines where those will leave it, and plans from there. It keeps its last plan for as long as that
still looks as good as it did.

`Pilot` is that loop, for any goal. `Rescuer` adds what a level asks for: the route, the walls, the
return after a death, and giving up.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import ClassVar

from hero_py import Control, Game, Mode
from hero_py.rules.atlas import MOST_WALLS, Wall
from hero_tools.caves.boxes import grown
from hero_tools.caves.difficulty.hands import Hands
from hero_tools.caves.difficulty.motion import LEFT, RIGHT, Motion, Move, Pose, pose_of
from hero_tools.caves.difficulty.planner import BEAT, Goal, Planner, Step
from hero_tools.caves.difficulty.route import Route, outlook_at
from hero_tools.caves.difficulty.sight import Sight
from hero_tools.caves.difficulty.skills import Skill
from hero_tools.caves.space import Box
from hero_tools.solver.field import Breach, Field
from hero_tools.solver.moves import blast_reaches
from hero_tools.solver.terrain import cell_at

LASER, DYNAMITE, QUIT = Control.LASER.value, Control.DYNAMITE.value, Control.QUIT.value
DOWN = Control.DOWN.value

SHORTEST_PLAN = 4
"""With fewer moves left than this, a model plans again."""
TOLERANCE = 5
"""It also does so when the plan's price has risen by this much."""
NOWHERE = 100_000
"""The price of a place from which it knows no way on."""
NEAR_A_BREACH = 60
"""In frames of the route: from here on it has the next wall in mind."""

# These count beats in which a model has got no nearer to the miner.
PATIENCE = 12
"""After so many it is half as cautious, and starts to try other places."""
STRANDED = 16
"""After so many it gives up, if it lacks the fuel or the stick to go on."""
DESPAIR = 200
"""After so many it gives up in any case."""

Decision = tuple[Move, int]
"""A move, and the other keys to hold during it."""


class Pilot:
    """A model player that steers toward a goal."""

    sides: ClassVar[Sequence[int]] = 0, LEFT, RIGHT
    """The ways sideways in which it thinks of holding the stick."""

    def __init__(self, game: Game, motion: Motion, skill: Skill, chance: Random) -> None:
        self.game, self.state, self.motion, self.skill = game, game.state, motion, skill
        self.tuning = motion.tuning
        self.reaction = chance.choice(skill.reaction)
        self.hands = Hands(skill, chance)
        self.sight = Sight(game.content, skill, chance)
        self.planner = Planner(motion, self.sight, skill, self.sides)
        self.rest = motion.move(0, 0, BEAT)
        beats = -(-self.reaction // BEAT)
        self.decided = deque([(self.rest, 0)] * beats, maxlen=beats)
        """The decisions that have yet to play out. The first may be under way."""
        self._plan: list[Move] = []
        self._price = 0.0

    def controls(self) -> Iterator[int]:
        """Each frame's controls, without end. The game must play each before it asks for more."""
        for now in count():
            if now % BEAT == 0:
                self.sight.look(self.game, now)
                move, keys = decision = self.decide()
                self.decided.append(decision)
                self.hands.intend((held | keys for held in move.controls), now + self.reaction, now)
            yield self.hands.held(now)

    def decide(self) -> Decision:
        """What to do once the earlier decisions have played out."""
        raise NotImplementedError

    def anticipate(self) -> Step:
        """Where the earlier decisions will leave the player."""
        state, planner = self.state, self.planner
        planner.room, planner.broken = state.room, state.broken
        planner.has_fuel = state.player.fuel > 0
        step, hanging = Step(pose_of(state), self.rest, 0), state.player.hanging
        past = -self.reaction % BEAT
        for move, keys in self.decided:
            hanging = hanging and move is self.rest and not (keys & DOWN)
            if hanging:
                step = step._replace(frames=step.frames + BEAT - past)
            else:
                remainder = self.motion.move(move.side, move.lifting - past, BEAT - past)
                step = planner.imagine(step, remainder, may_shoot=bool(keys & LASER))
            past = 0
        return Step(step.pose, self.decided[-1][0], step.frames, step.killed)

    def plan(self, start: Step, goal: Goal) -> list[Step]:
        """The steps ahead: the rest of the last plan if that still holds, or else a new one."""
        planner, steps = self.planner, []
        if len(self._plan) >= SHORTEST_PLAN:
            steps = planner.rehearse(start, self._plan)
        if not steps or not abs(planner.price(steps[-1], goal) - self._price) < TOLERANCE:
            steps = planner.search(start, goal)
            self._price = planner.price(steps[-1], goal)
        self._plan = [step.move for step in steps[1:]]
        self._price -= steps[0].cost
        return steps

    def drop_plan(self) -> None:
        """Do something other than the plan says."""
        self._plan = []


class Hoverer(Pilot):
    """A model player that tries to stay at a height of 0."""

    sides = (0,)

    def decide(self) -> Decision:
        self.drop_plan()
        return self.plan(self.anticipate(), lambda pose: abs(pose.y))[0].move, 0


class Rescuer(Pilot):
    """A model player that makes for the miner."""

    def __init__(self, game: Game, motion: Motion, route: Route, skill: Skill, chance: Random):
        super().__init__(game, motion, skill, chance)
        self.route = route
        self._field: Field | None = None
        self._nearest = float(NOWHERE)
        self._stalled = 0
        self._impatience = 0.0
        self._tried: Counter[int] = Counter()
        """For each cell, the beats that it has spent there since it lost patience."""
        self._heat = 0
        self._stick = 0, 0
        """Where it means to lay a stick."""
        self._blast: Box | None = None
        self._escapes: dict[int, float] = {}

    def decide(self) -> Decision:
        state, player = self.state, self.state.player
        if state.mode != Mode.PLAYING:
            self._field = None
            self.drop_plan()
            return self.rest, 0
        start = self.anticipate()
        field = self.route.field(start.pose, state.broken, player.dynamite)
        outlook = outlook_at(field, start.pose)
        self._note_progress(field, outlook.cost if outlook else NOWHERE, start.pose)

        breach = outlook.breach if outlook else None
        if outlook and breach and outlook.cost > breach.cost + NEAR_A_BREACH:
            breach = None
        wall = self._wall(breach, start.pose)
        lacking = not player.fuel or (breach and breach.by_stick and not player.dynamite)
        if self._stalled > (STRANDED if lacking else DESPAIR):
            return self.rest, QUIT

        if state.stick.fuse or any(keys & DYNAMITE for _, keys in self.decided):
            self._stalled = 0
            return self._steer(start, self._refuge(state.room))
        if wall and breach and breach.by_stick and self._can_blast(wall, start.pose):
            self.drop_plan()
            self._stick = start.pose.x, self._stick_height(start.pose)
            return self.rest, DYNAMITE
        to_cut = wall if breach and not breach.by_stick else None
        move, keys = self._steer(start, self._onward(field, to_cut))
        return move, keys | (LASER if to_cut and self._can_cut(to_cut, start.pose) else 0)

    def _steer(self, start: Step, goal: Goal) -> Decision:
        """The plan's first move. The laser fires from a move before it should hit."""
        steps = self.plan(start, goal)
        move, keys = steps[0].move, LASER if steps[:2][-1].killed != start.killed else 0
        if self.state.player.hanging and set(self.decided) == {(self.rest, 0)}:
            if steps[-1].risk > TOLERANCE + self._stalled:  # he is safe where he hangs
                self.drop_plan()
                return self.rest, 0
            keys |= DOWN if move is self.rest else 0
        return move, keys

    def _note_progress(self, field: Field, left: float, pose: Pose) -> None:
        """Count the beats since the model last got nearer, or cut further into a wall."""
        if field is not self._field or left < self._nearest or self.state.laser.heat != self._heat:
            self._field, self._nearest, self._heat = field, left, self.state.laser.heat
            self._stalled = 0
            self._impatience *= 0.8
            self._tried.clear()
        else:
            self._stalled += 1
            self._impatience += 1
            if self._stalled > PATIENCE:
                self._tried[cell_at(pose.room, pose.x, pose.y)] += 1
        self.planner.caution = PATIENCE / (PATIENCE + self._impatience)

    def _onward(self, field: Field, to_cut: Wall | None) -> Goal:
        """Toward the miner, and face to face with a wall that is to be cut."""
        tried, outlook = self._tried, field.outlook

        def left_to_do(pose: Pose) -> float:
            cell = cell_at(pose.room, pose.x, pose.y)
            if not (found := outlook(cell)):
                return NOWHERE
            averted = to_cut is not None and pose.facing_left != (to_cut.left < pose.x)
            return found.cost + tried.get(cell, 0) + BEAT * averted

        return left_to_do

    def _refuge(self, room: int) -> Goal:
        """Out of the lit stick's reach, but not out of the room, where it would be lost."""
        state = self.state
        x, y = (state.stick.x, state.stick.y) if state.stick.fuse else self._stick
        harm = self.tuning.blast_harm_radius + self.skill.margin // 2
        if (blast := grown((x, x, y, y), (harm, harm))) != self._blast:
            self._blast, self._escapes = blast, self.route.refuge(room, blast, state.broken)
        return lambda pose: self._escapes.get(cell_at(pose.room, pose.x, pose.y), NOWHERE)

    def _wall(self, breach: Breach | None, pose: Pose) -> Wall | None:
        """The wall of the route's next breach, if that is in the room."""
        if breach is None or pose.room != self.state.room:
            return None
        walls = enumerate(self.motion.rooms[pose.room].walls, pose.room * MOST_WALLS)
        return next((wall for bit, wall in walls if (breach.walls >> bit) & 1), None)

    def _stick_height(self, pose: Pose) -> int:
        return pose.y - self.motion.size[1] + int(self.game.content.sprites.dynamite.half_height)

    def _can_blast(self, wall: Wall, pose: Pose) -> bool:
        """A model leaves some of the blast's reach to spare, unless it can get no nearer."""
        radius = self.tuning.blast_radius - max(4 - self._stalled, 0)
        ready = pose.on_ground and self.state.player.dynamite and not self.state.player.hanging
        return bool(ready) and blast_reaches(wall, pose.x, self._stick_height(pose), radius)

    def _can_cut(self, wall: Wall, pose: Pose) -> bool:
        distance = pose.x - wall.right if pose.facing_left else wall.left - pose.x
        return bool(0 < distance < self.tuning.laser_length)
