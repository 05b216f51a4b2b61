"""Each screen's picture: its lettering, and the HUD."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hero_py.kit import ONE, Pen, i8, u8, u16
from hero_py.kit.font import FIRST_LETTER, LETTER_WIDTH
from hero_py.kit.text import ZERO

from . import rooms, score
from .atlas import Glow
from .player import LOW_FUEL
from .scene import draw_room
from .state import DIGITS, Digit, Mode, Score

if TYPE_CHECKING:
    from .world import World

TOP_ROW = 108
BOTTOM_ROW = -118
GAUGE_ROW = BOTTOM_ROW + 4
LEFT_COLUMN = -116
RIGHT_COLUMN = 101
LOGO_ROW = 50
MINER_LINE = f"MINER    {score.MINER_POINTS}"
STICK_LINE = f"DYNAMITE {score.STICK_POINTS} X"
TALLY_DELAY = 40


def draw(world: World, pen: Pen) -> None:
    """Draw the frame."""
    state = world.state
    pen.intensity(Glow.ACTOR)
    match state.mode:
        case Mode.TITLE:
            draw_title(world, pen)
        case Mode.CARD:
            draw_hud(world, pen)
            write(world, pen, "LEVEL", -34, 20)
            write_number(world, pen, state.level + 1, 20, 20)
            centre(world, pen, world.content.levels[state.level].name, -10)
        case Mode.RESCUED if state.timer > TALLY_DELAY:
            draw_hud(world, pen)
            draw_tally(world, pen)
        case Mode.GAME_OVER:
            draw_hud(world, pen)
            centre(world, pen, "GAME OVER", 0)
        case Mode.ENDING:
            draw_hud(world, pen)
            centre(world, pen, "EVERY MINER", 40)
            centre(world, pen, "IS HOME", 20)
            pen.shape(world.content.sprites.flying.frame(state.tick), 0, -30, False)
        case _:
            draw_hud(world, pen)
            draw_room(world, pen)


def draw_title(world: World, pen: Pen) -> None:
    """The logo, the high score, and the two choices."""
    state = world.state
    write(world, pen, "BEST", LEFT_COLUMN, TOP_ROW)
    write_score(world, pen, state.high_score, LEFT_COLUMN + 5 * LETTER_WIDTH)
    centre(world, pen, "< LEVEL    >", -20)
    write_number(world, pen, state.first_level + 1, 19, -20)
    centre(world, pen, world.content.presets[state.preset].name, -45)
    if state.tick & 32:
        centre(world, pen, "PRESS 1", -90)
    pen.intensity(Glow.BLAST)
    pen.shape(world.content.sprites.logo.frame(state.tick), 0, LOGO_ROW, False)


def draw_tally(world: World, pen: Pen) -> None:
    """What the rescue earned."""
    player = world.state.player
    write(world, pen, MINER_LINE, -67, 25)
    write(world, pen, "FUEL", -67, 0)
    write_number(world, pen, player.fuel >> 8, 14, 0)
    write(world, pen, STICK_LINE, -67, -25)
    write_number(world, pen, player.dynamite, 59, -25)
    if bonus := world.state.time_bonus:
        write(world, pen, "TIME     ", -67, -50)
        follow_with_points(world, pen, bonus)


def draw_hud(world: World, pen: Pen) -> None:
    """Score and level above the room; lives, fuel and dynamite below it."""
    state = world.state
    player = state.player
    sprites = world.content.sprites
    draw_top_row(world, pen)
    pen.shape(sprites.life.frames[0], LEFT_COLUMN, BOTTOM_ROW, False)
    pen.follow(world.content.font[ZERO + player.lives])
    pen.shape(sprites.stick.frames[0], RIGHT_COLUMN, BOTTOM_ROW, False)
    pen.follow(world.content.font[ZERO + player.dynamite])
    if player.fuel >= LOW_FUEL * ONE or (player.fuel and (state.tick & 8)):
        reach = (player.fuel >> 10) + 1
        pen.move(1 - reach, GAUGE_ROW)  # at most 127 long, which one ramp can draw
        pen.line(reach, GAUGE_ROW)


def draw_top_row(world: World, pen: Pen) -> None:
    """The score and the level. When the player may be stuck, the way out takes their place."""
    state = world.state
    if may_be_stuck(world):
        write(world, pen, "NO STICKS" if state.player.fuel else "NO FUEL", LEFT_COLUMN, TOP_ROW)
        write(world, pen, "HOLD 4", RIGHT_COLUMN - 4 * LETTER_WIDTH, TOP_ROW)
        return
    if state.mode == Mode.PAUSED:
        write(world, pen, "PAUSE", LEFT_COLUMN, TOP_ROW)
    elif state.demo.running:
        write(world, pen, "DEMO", LEFT_COLUMN, TOP_ROW)
    else:
        write_score(world, pen, state.score, LEFT_COLUMN)
    write_number(world, pen, state.level + 1, RIGHT_COLUMN, TOP_ROW)


def may_be_stuck(world: World) -> bool:
    """Whether the player has no fuel, or no stick for the room's magma, and none is going off."""
    state = world.state
    if state.player.fuel and state.player.dynamite:
        return False
    if state.mode != Mode.PLAYING or state.stick.fuse or state.blast.frames_left:
        return False
    return not state.player.fuel or rooms.has_magma(world)


def centre(world: World, pen: Pen, text: str, y: i8) -> None:
    """Write a line in the middle of the screen."""
    write(world, pen, text, 1 - len(text) * LETTER_WIDTH // 2, y)


def write(world: World, pen: Pen, text: str, x: i8, y: i8) -> None:
    """Write a line, with its lower left corner at a place."""
    font = world.content.font
    pen.shape(font[ord(text[0]) - FIRST_LETTER], x, y, False)
    for letter in text[1:]:
        pen.follow(font[ord(letter) - FIRST_LETTER])


def write_number(world: World, pen: Pen, number: u8, x: i8, y: i8) -> None:
    """Write a number, with no zeros in front."""
    font = world.content.font
    if number < 10:
        pen.shape(font[ZERO + number], x, y, False)
        return
    tens = number // 10
    if tens < 10:
        pen.shape(font[ZERO + tens], x, y, False)
    else:
        pen.shape(font[ZERO + tens // 10], x, y, False)
        pen.follow(font[ZERO + tens % 10])
    pen.follow(font[ZERO + number % 10])


def follow_with_points(world: World, pen: Pen, points: u16) -> None:
    """Go on from the last letter with a number of up to five digits."""
    rest = points
    for worth in score.WORTHS:
        digit: Digit = 0
        while rest >= worth:
            rest -= worth
            digit += 1
        if points >= worth:
            pen.follow(world.content.font[ZERO + digit])


def write_score(world: World, pen: Pen, digits: Score, x: i8) -> None:
    """Write a score in the top row. Zeros in front would only cost the beam time."""
    font = world.content.font
    first = 0
    while first < DIGITS - 1 and not digits[first]:
        first += 1
    pen.shape(font[ZERO + digits[first]], x, TOP_ROW, False)
    for digit in digits[first + 1 :]:
        pen.follow(font[ZERO + digit])
