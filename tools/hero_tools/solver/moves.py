"""The moves that are worth trying from a state. Each plays itself on the real game."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from hero_py import Control, Game, Mode
from hero_py.content import Run
from hero_py.content.caves import is_a
from hero_py.kit.widths import ONE
from hero_py.rules.atlas import Level, Wall
from hero_py.rules.hazards import Raft
from hero_py.rules.state import Body
from hero_py.rules.tuning import Tuning
from hero_py.ruleset import cave_rules
from hero_tools.caves.space import wall_box

SHORTEST_HOLD = 5
"""A person changes the controls at most once in this many frames."""
STRIDE = 15
"""How far he flies in one plain move, unless that takes less than the shortest hold."""
WAIT_BEATS = 4
"""A plain wait lasts as long as this many plain moves."""
LONGEST_WAIT = 1000
SLACK = 24
"""How much nearer a target may come during a move."""

SIDES = 0, Control.LEFT.value, Control.RIGHT.value
STEERING = [side | thrust for thrust in (0, Control.UP.value) for side in SIDES]
LASER, DYNAMITE = Control.LASER.value, Control.DYNAMITE.value

Move = Callable[[], list[Run]]
"""It gives the controls that it held, or none if it came to nothing."""


def blast_reaches(wall: Wall, x: int, y: int, radius: int) -> bool:
    """Whether a blast at a place breaks a wall."""
    return (
        wall.left - radius < x < wall.right + radius
        and wall.bottom - radius < y < wall.top + radius
    )


class Pilot:
    """Offers moves for the game as it stands. A `fine` one also varies their lengths."""

    def __init__(self, game: Game, level: Level, tuning: Tuning, fine: bool) -> None:
        self.game, self.state, self.level, self.tuning = game, game.state, level, tuning
        self.fine = fine
        fastest = max(tuning.air_speed, tuning.walk_speed, ONE)
        self.beat = max(SHORTEST_HOLD, round(STRIDE * ONE / fastest))

    def moves(self, held: int | None) -> Iterator[Move]:
        """`held` are the controls of the last move, which he may keep for as little as he likes."""
        state, player, beat = self.state, self.state.player, self.beat
        room = self.level.rooms[state.room]
        x, y = player.x >> 8, player.y >> 8
        broken = state.broken[state.room]
        walls = [wall for index, wall in enumerate(room.walls) if not broken >> index & 1]
        alive = [pair for pair in zip(room.things, state.bodies, strict=False) if pair[1].bit]
        enemies = [body for thing, body in alive if thing.enemy]
        targets = [(body.x, body.x, body.y, body.y) for body in enemies]
        targets += [wall_box(wall) for wall in walls if not wall.magma]
        reach = self.tuning.laser_length + SLACK
        targets = [box for box in targets if box[2] - SLACK < y < box[3] + SLACK]
        aims = {
            Control.LEFT.value: any(x - reach < box[1] and box[0] < x + SLACK for box in targets),
            Control.RIGHT.value: any(box[0] < x + reach and box[1] > x - SLACK for box in targets),
        }
        aims[0] = aims[Control.LEFT if player.facing_left else Control.RIGHT]

        for controls in STEERING:
            if controls or not player.on_ground or alive or state.stick.fuse:
                yield partial(self.hold, controls, beat)
            taps = self.tuning.hover_frames and (controls & Control.UP)
            if (self.fine or taps) and beat > SHORTEST_HOLD:
                yield partial(self.hold, controls, SHORTEST_HOLD)
            if aims[controls & ~Control.UP]:
                yield partial(self.shoot, controls)
        if self.fine and held is not None:
            yield from (partial(self.hold, held, frames) for frames in (1, 3))
        if not player.on_ground:
            return

        if aims[0]:
            yield self.cut
        if state.stick.fuse:
            yield partial(self.until, 0, lambda: not state.stick.fuse)
        elif player.dynamite:
            radius = self.tuning.blast_radius + 4
            foot = y - self._half_height + self.game.content.sprites.dynamite.half_height
            if any(blast_reaches(wall, x, foot, radius) for wall in walls):
                yield from (partial(self.hold, DYNAMITE | side, beat) for side in SIDES)
            near = (max(abs(it.x - x), abs(it.y - foot)) < radius + SLACK for it in enemies)
            if self.fine and any(near):
                yield from (partial(self.ambush, side) for side in SIDES[1:])
        if any(body.travel or body.fraction for _, body in alive):
            yield partial(self.hold, 0, WAIT_BEATS * beat)
        for thing, body in alive:
            if is_a(thing, "Raft"):
                yield partial(self.ferry, thing, body)

    def hold(self, controls: int, frames: int) -> list[Run]:
        """Hold some controls, unless the play ends sooner."""
        state, step, playing = self.state, self.game.step, Mode.PLAYING
        for frame in range(1, frames + 1):
            step(controls)
            if state.mode != playing:
                return [Run(frame, controls)]
        return [Run(frames, controls)]

    def until(self, controls: int, done: Callable[[], object]) -> list[Run]:
        """Hold some controls until something has happened."""
        frames = 0
        while self.state.mode == Mode.PLAYING and frames < LONGEST_WAIT:
            if frames >= SHORTEST_HOLD and done():
                break
            self.game.step(controls)
            frames += 1
        return [Run(frames, controls)] if frames else []

    def shoot(self, controls: int) -> list[Run]:
        """Steer and fire, if that hits anything."""
        state = self.state
        before = state.laser.heat, state.gone[state.room], state.room
        runs = self.hold(controls | LASER, self.beat)
        hit = (state.laser.heat, state.gone[state.room]) != before[:2]
        return runs if hit and state.room == before[2] else []

    def cut(self) -> list[Run]:
        """Stand and cut through the wall ahead, if there is one."""
        laser = self.state.laser
        before = laser.heat
        runs = self.hold(LASER, SHORTEST_HOLD)
        if laser.heat == before or self.state.mode != Mode.PLAYING:
            return []
        left = cave_rules(self.level)["weapons.CUT_FRAMES"] - laser.heat
        return runs + self.hold(LASER, left) if left > 0 else runs

    def ambush(self, side: int) -> list[Run]:
        """Light a stick, step clear to one side, wait and come back, if that kills anything."""
        state, player = self.state, self.state.player
        room, before, x = state.room, state.gone[state.room], player.x >> 8
        clear = self.tuning.blast_harm_radius + self.game.content.sprites.standing.half_width
        runs = self.hold(DYNAMITE | side, SHORTEST_HOLD)
        away = self.until(side, lambda: abs((player.x >> 8) - x) > clear or not state.stick.fuse)
        runs += away + self.until(0, lambda: not state.stick.fuse)
        if state.mode != Mode.PLAYING or state.gone[room] == before:
            return []
        return runs + self.hold(side ^ Control.LEFT.value ^ Control.RIGHT.value, away[0].frames)

    def ferry(self, raft: Raft, body: Body) -> list[Run]:
        """Wait for a raft, walk or hop on to it, and ride to its other end."""
        player = self.state.player
        runs = []
        if abs(body.x - (player.x >> 8)) > body.half_width:
            leftward = player.x >> 8 > raft.x + raft.span // 2
            end = raft.x + raft.span * leftward
            if abs(end - (player.x >> 8)) > body.half_width + 2 * SLACK:
                return []
            runs = self.until(0, lambda: abs(body.x - end) <= 4 and body.returning != leftward)
            side = Control.LEFT if leftward else Control.RIGHT
            if body.y + body.half_height > (player.y >> 8) - self._half_height + 4:
                runs += self.until(side | Control.UP, lambda: True)
            runs += self.until(side, lambda: (player.x >> 8 < body.x) == leftward)
            runs += self.until(0, lambda: body.returning == leftward)
        outward = not body.returning
        return runs + self.until(0, lambda: body.returning == outward)

    @property
    def _half_height(self) -> int:
        return int(self.game.content.sprites.standing.half_height)
