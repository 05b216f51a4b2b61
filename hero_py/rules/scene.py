"""The picture of a room in play. Scenery comes first and in a fixed order, so it holds still."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hero_py.kit import SCREEN, Pen, i8, u8

from .atlas import Glow
from .player import SIDEWAYS
from .state import Control, Mode

if TYPE_CHECKING:
    from .world import World

DASH = 8
BURST_FRAMES = 3
MAGMA_PULSE = (0x4F, 0x5F, 0x6F, 0x7F, 0x7F, 0x6F, 0x5F, 0x4F)


def draw_room(world: World, pen: Pen) -> None:
    """The cave, what stands in it, the player and his weapons."""
    state = world.state
    draw_cave(world, pen)
    pen.intensity(Glow.ACTOR)
    for thing, body in zip(world.room.things, state.bodies, strict=False):
        if body.bit:
            thing.draw(pen, body, world.content.looks[type(thing)].frame(state.tick))
    if state.mode != Mode.DYING or (state.timer & 4):
        draw_player(world, pen)
    if state.stick.fuse:
        draw_stick(world, pen)
    if state.laser.frames_left and state.mode <= Mode.PAUSED:
        draw_laser(world, pen)
    if state.blast.frames_left:
        draw_blast(world, pen)


def draw_cave(world: World, pen: Pen) -> None:
    """In the dark only magma shows, unless dynamite lights the room. A blast flashes it."""
    state = world.state
    room = world.room
    lit = not state.dark or state.stick.fuse > 0 or state.blast.frames_left > 0
    glow = Glow.BLAST if state.blast.frames_left == world.tuning.blast_frames else Glow.CAVE
    if lit:
        pen.intensity(glow)
        pen.shape(room.outline.shape, 0, 0, room.mirrored)
    broken = state.broken[state.room]
    for wall in room.walls:
        if not (broken & 1) and (lit or wall.magma):
            pen.intensity(MAGMA_PULSE[(state.tick // 4) % 8] if wall.magma else glow)
            x, y = (wall.left + wall.right) // 2, (wall.bottom + wall.top) // 2
            pen.shape(wall.shape, x, y, False)
        broken >>= 1


def draw_player(world: World, pen: Pen) -> None:
    """The player's legs walk on the ground, and his rotor spins off it: fastest under thrust."""
    state = world.state
    player = state.player
    sprites = world.content.sprites
    tick = state.tick
    if not player.on_ground:
        look = sprites.flying
        if not (state.controls & Control.UP):
            tick //= 2
    elif (state.controls & SIDEWAYS) and state.mode == Mode.PLAYING:
        look = sprites.walking
    else:
        look = sprites.standing
    pen.shape(look.frame(tick), player.x >> 8, player.y >> 8, player.facing_left)


def draw_stick(world: World, pen: Pen) -> None:
    """Dynamite, with a blinking fuse."""
    stick = world.state.stick
    sprites = world.content.sprites
    pen.shape(sprites.dynamite.frame(world.state.tick), stick.x, stick.y, False)
    if stick.fuse & 4:
        pen.intensity(Glow.LASER)
        pen.shape(sprites.spark.frame(world.state.tick), stick.x, stick.y, False)


def draw_laser(world: World, pen: Pen) -> None:
    """Dashes and gaps, which change places on each frame. The last dash may be cut short."""
    state = world.state
    player = state.player
    length = state.laser.length
    x, y = player.x >> 8, player.y >> 8
    first = 0 if state.tick & 1 else DASH
    whole = (length + DASH - first) // (2 * DASH)
    rest: u8 = first + whole * 2 * DASH
    pen.intensity(Glow.LASER)
    if whole:
        dash = world.content.sprites.dash.frames[0]
        pen.shape(dash, x - rest + DASH if player.facing_left else x + first, y, False)
        for _ in range(1, whole):
            pen.follow(dash)
    if rest < length:
        pen.move(x - rest if player.facing_left else x + rest, y)
        pen.line(x - length if player.facing_left else x + length, y)


def draw_blast(world: World, pen: Pen) -> None:
    """A starburst, then an X that grows to the size of the blast as it fades."""
    blast = world.state.blast
    tuning = world.tuning
    age = max(tuning.blast_frames - blast.frames_left, 0)
    if age < BURST_FRAMES:
        burst = world.content.sprites.burst
        x = nudged(blast.x, burst.half_width)
        y = nudged(blast.y, burst.half_height)
        pen.intensity(Glow.BLAST)
        pen.shape(burst.frame(age), x, y, False)
        return
    spent: u8 = age * 256 // tuning.blast_frames
    box = world.probe
    box.spread(blast.x, blast.y, (spent * tuning.blast_radius) >> 8)
    pen.intensity(Glow.BLAST - ((spent * 0x60) >> 8))
    pen.move(box.left, box.bottom)
    pen.line(box.right, box.top)
    pen.move(box.left, box.top)
    pen.line(box.right, box.bottom)


def nudged(place: i8, half_size: u8) -> i8:
    """The nearest place at which something of this size is all on the screen."""
    limit: i8 = SCREEN - half_size
    return max(-limit, min(place, limit))
