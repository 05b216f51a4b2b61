"""Estimates the cycles that a room takes to draw, without building a cartridge.

The game is put in the busiest state that the room can have. The rules then draw it with a pen that
draws nothing, and adds up what the beam model says each call would take on the console.
"""

from __future__ import annotations

from dataclasses import fields, replace
from itertools import product

from hero_py import Control, Game
from hero_py.kit.pen import Sprite
from hero_py.kit.text import ZERO
from hero_py.kit.widths import ONE
from hero_py.rules.atlas import MOST_ENEMIES, Content
from hero_py.rules.effects import GLARE_FRAMES
from hero_py.rules.score import MINER_POINTS, STICK_POINTS
from hero_py.rules.state import DIGITS
from hero_py.rules.tuning import MOST_LIVES, Tuning
from hero_tools.cartridge.estimate import drawing_cycles, shape_cycles
from hero_tools.clock import FRAME_CYCLES

LOGIC_CYCLES = 7_000
"""Kept for the step of the rules, which is slowest on entering a room and in a blast."""
DRAWING_LIMIT = FRAME_CYCLES - LOGIC_CYCLES
FEWEST_DIGITS = 5
"""Of the score. A level that is checked alone will later be part of a longer game."""
WARM_UP = 40
"""Frames in which threads and tails grow to the lengths that take longest to draw."""


def _at_its_slowest(sprite: Sprite) -> Sprite:
    """A sprite that always shows the frame that takes longest to draw."""
    return replace(sprite, frames=(max(sprite.frames, key=shape_cycles),))


def _score_digits(content: Content, tuning: Tuning) -> int:
    """How long the score can grow in this game."""
    rescue = MINER_POINTS + tuning.start_fuel + tuning.start_dynamite * STICK_POINTS
    points = len(content.levels) * rescue + sum(
        len(room.walls) * tuning.wall_points + MOST_ENEMIES * tuning.enemy_points
        for level in content.levels
        for room in level.rooms
    )
    return min(max(len(str(points)), FEWEST_DIGITS), DIGITS)


def room_cycles(content: Content, level: int, room: int) -> int:
    """The cycles of input, sound and drawing in the busiest frame that a room can have.

    Every wall stands and every thing lives, the HUD is full, and a stick burns or explodes.
    Either the stones show, or the laser cuts a wall among debris.
    `level` counts from 1, and `room` is an index.
    """
    own = {
        each.name: _at_its_slowest(getattr(content.sprites, each.name))
        for each in fields(content.sprites)
    }
    looks = {kind: _at_its_slowest(look) for kind, look in content.looks.items()}
    game = Game(replace(content, sprites=type(content.sprites)(**own), looks=looks))
    game.start(level, (room, 0, 0))
    state, tuning = game.state, content.presets[content.first_preset].tuning
    state.player.hanging = True
    for _ in range(WARM_UP):
        game.step(0)
    for body in state.bodies:
        body.bit = 1
    state.dark = False
    slowest = max(range(1, 10), key=lambda digit: shape_cycles(content.font[ZERO + digit]))
    digits = _score_digits(content, tuning)
    state.score[-digits:] = [slowest] * digits
    state.player.lives = MOST_LIVES
    state.player.x, state.player.y = state.player.x + ONE, state.player.y + ONE
    state.controls, state.tick = Control.RIGHT, 1
    state.laser.length = tuning.laser_length
    state.stick.x = state.blast.x = state.debris.x = 1
    walls = enumerate(content.levels[level - 1].rooms[room].walls)
    state.laser.wall = next((1 << index for index, wall in walls if not wall.magma), 0)
    state.laser.cutting = state.laser.wall > 0
    full = state.player.fuel, state.player.dynamite

    def cycles(glaring: bool, fuse: int, blast: int, supplies: tuple[int, int]) -> int:
        state.glare = GLARE_FRAMES * glaring
        state.laser.frames_left = int(glaring)
        state.debris.frames_left = int(glaring and supplies == full)
        state.stick.fuse, state.blast.frames_left = fuse, blast * glaring
        state.player.fuel, state.player.dynamite = supplies
        return drawing_cycles(game)

    # When the player may be stuck, advice takes the place of the score, with no stick or debris.
    moments = [(4, 0, full), (0, tuning.blast_frames, full), (0, 1, full)]
    moments += (0, 0, (0, full[1])), (0, 0, (full[0], 0))
    worst = 0
    player, both = state.player, (False, True)
    for player.on_ground, player.facing_left, glaring, moment in product(both, both, both, moments):
        worst = max(worst, cycles(glaring, *moment))
    return worst
