"""Each screen's picture: its lettering, and the HUD."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hero_py.rules import score
from hero_py.rules.atlas import FIRST_LETTER, LETTER_WIDTH
from hero_py.rules.pen import Glow, Pen, Sprite
from hero_py.rules.scene import draw_room
from hero_py.rules.state import DIGITS, Mode, Score
from hero_py.rules.widths import i8, u8, u16

if TYPE_CHECKING:
    from hero_py.rules.world import World

ZERO = ord("0") - FIRST_LETTER
TOP_ROW = 108
BOTTOM_ROW = -118
MARGIN = 116
GAUGE = -32
"""Where the fuel bar starts. It is a unit long for each 4 of fuel."""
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
            write(world, pen, "LEVEL ", -36, 20)
            append_number(world, pen, state.level + 1)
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
            pen.shape(world.content.sprites.rotor.frame(state.tick), 0, -30, False)
        case _:
            draw_hud(world, pen)
            draw_room(world, pen)


def draw_title(world: World, pen: Pen) -> None:
    """The logo, the high score, and the two choices."""
    state = world.state
    write(world, pen, "BEST ", -50, TOP_ROW)
    append_score(world, pen, state.high_score)
    write(world, pen, "< LEVEL ", -52, -20)
    append_number(world, pen, state.first_level + 1)
    append(world, pen, " >")
    centre(world, pen, world.content.presets[state.preset].name, -45)
    if state.tick & 32:
        centre(world, pen, "PRESS 1", -90)
    pen.intensity(Glow.BLAST)
    pen.shape(world.content.sprites.logo.frame(state.tick), 0, 50, False)


def draw_tally(world: World, pen: Pen) -> None:
    """What the rescue earned."""
    player = world.state.player
    write(world, pen, "MINER    ", -58, 25)
    append_number(world, pen, score.MINER_POINTS)
    write(world, pen, "FUEL     ", -58, 0)
    append_number(world, pen, player.fuel >> 8)
    write(world, pen, "DYNAMITE ", -58, -25)
    append_number(world, pen, player.dynamite * score.STICK_POINTS)


def draw_hud(world: World, pen: Pen) -> None:
    """Score and level above the room; lives, fuel and dynamite below it."""
    state = world.state
    player = state.player
    if state.mode == Mode.PAUSED:
        write(world, pen, "PAUSE", -MARGIN, TOP_ROW)
    elif state.demo.running:
        write(world, pen, "DEMO", -MARGIN, TOP_ROW)
    else:
        write(world, pen, " ", -MARGIN - LETTER_WIDTH, TOP_ROW)
        append_score(world, pen, state.score)
    write(world, pen, "L", MARGIN - 3 * LETTER_WIDTH, TOP_ROW)
    append_number(world, pen, state.level + 1)

    draw_icons(pen, world.content.sprites.life, player.lives, -MARGIN)
    draw_icons(pen, world.content.sprites.stick, player.dynamite, MARGIN - 54)
    pen.move(GAUGE, BOTTOM_ROW + 4)
    pen.line(GAUGE + (player.fuel >> 10), BOTTOM_ROW + 4)
    full: i8 = GAUGE + world.tuning.start_fuel // 4
    pen.skip(full, BOTTOM_ROW)
    pen.line(full, BOTTOM_ROW + 8)


def draw_icons(pen: Pen, icon: Sprite, count: u8, x: i8) -> None:
    """A row of one icon."""
    shape = icon.frames[0]
    if count:
        pen.shape(shape, x, BOTTOM_ROW, False)
        for _ in range(1, count):
            pen.follow(shape)


def centre(world: World, pen: Pen, text: str, y: i8) -> None:
    """Write a line in the middle of the screen."""
    write(world, pen, text, 1 - len(text) * LETTER_WIDTH // 2, y)


def write(world: World, pen: Pen, text: str, x: i8, y: i8) -> None:
    """Start a line of text, with its lower left corner at a place."""
    pen.shape(world.content.font[ord(text[0]) - FIRST_LETTER], x, y, False)
    append(world, pen, text[1:])


def append(world: World, pen: Pen, text: str) -> None:
    """Add letters to the line."""
    for letter in text:
        pen.follow(world.content.font[ord(letter) - FIRST_LETTER])


def append_number(world: World, pen: Pen, number: u16) -> None:
    """Add a number to the line, with no zeros in front."""
    started = False
    for worth in score.WORTHS:
        if started or number >= worth or worth == 1:
            started = True
            digit: u8 = 0
            while number >= worth:
                number -= worth
                digit += 1
            pen.follow(world.content.font[ZERO + digit])


def append_score(world: World, pen: Pen, digits: Score) -> None:
    """Add a score's six digits to the line."""
    for place in range(DIGITS):
        pen.follow(world.content.font[ZERO + digits[place]])
