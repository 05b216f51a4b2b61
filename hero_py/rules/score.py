"""Points, extra lives and the high score."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hero_py.rules.sound import Cue
from hero_py.rules.state import DIGITS, State
from hero_py.rules.tuning import MOST_LIVES
from hero_py.rules.widths import u8, u16

if TYPE_CHECKING:
    from hero_py.rules.world import World

WORTHS = (10_000, 1_000, 100, 10, 1)
"""What each digit after the first is worth."""
TEN_THOUSANDS = 1
MINER_POINTS = 1_000
STICK_POINTS = 50


def award(world: World, points: u16) -> None:
    """Add to the score, digit by digit."""
    for place, worth in enumerate(WORTHS, start=TEN_THOUSANDS):
        while points >= worth:
            points -= worth
            count_up(world, place)


def count_up(world: World, place: u8) -> None:
    """Add one to a digit and carry. The score stops at 999,999; each 20,000 gives a life."""
    score = world.state.score
    while score[place] == 9:
        if not place:
            for digit in range(DIGITS):
                score[digit] = 9
            return
        score[place] = 0
        place -= 1
    score[place] += 1

    player = world.state.player
    if place <= TEN_THOUSANDS and not score[TEN_THOUSANDS] & 1 and player.lives < MOST_LIVES:
        player.lives += 1
        world.cue(Cue.EXTRA_LIFE)


def for_rescue(state: State) -> u16:
    """What reaching the miner is worth now."""
    return MINER_POINTS + (state.player.fuel >> 8) + state.player.dynamite * STICK_POINTS


def keep_best(state: State) -> None:
    """Make the score the high score, if it is higher."""
    beaten = False
    for place, digit in enumerate(state.score):
        if beaten or digit > state.high_score[place]:
            beaten = True
            state.high_score[place] = digit
        elif digit < state.high_score[place]:
            return
