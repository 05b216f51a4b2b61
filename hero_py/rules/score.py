"""Points, extra lives and the high score."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hero_py.kit import u8, u16

from .sound import Cue
from .state import DIGITS, Digit, State
from .tuning import MOST_LIVES

if TYPE_CHECKING:
    from .world import World

TEN_THOUSANDS = 1
WORTHS = (1_000, 100, 10, 1)
"""What each digit after that of the ten thousands is worth."""
MINER_POINTS = 1_000
STICK_POINTS = 50


def award(world: World, points: u16) -> None:
    """Add to the score. Ten thousands go in one by one, since each may bring a life."""
    while points >= 10_000:
        points -= 10_000
        add(world, TEN_THOUSANDS, 1)
    for place, worth in enumerate(WORTHS, start=TEN_THOUSANDS + 1):
        if points >= worth:
            count: Digit = 0
            while points >= worth:
                points -= worth
                count += 1
            add(world, place, count)


def add(world: World, place: u8, count: Digit) -> None:
    """Add to one digit, and carry. The score stops at 999,999; each 20,000 gives a life."""
    score = world.state.score
    while (total := score[place] + count) > 9:
        if not place:
            for digit in range(DIGITS):
                score[digit] = 9
            return
        score[place] = total - 10
        place -= 1
        count = 1
    score[place] = total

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
