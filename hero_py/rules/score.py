"""Points, extra lives and the high score.

A score is kept as six decimal digits, because the 6809 would be slow to find them for each picture.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hero_py.kit import u8, u16

from .cues import Cue
from .state import DIGITS, Digit, State
from .tuning import MOST_LIVES, Points

if TYPE_CHECKING:
    from .world import World

WORTHS = (10_000, 1_000, 100, 10, 1)
"""What each digit but the highest is worth."""
MINER_POINTS = 1_000
STICK_POINTS = 50
FRAMES_PER_TIME_POINT = 4


def award(world: World, points: u16) -> None:
    """Add to the score, and give a life for each multiple of `life_points` that it passes."""
    state = world.state
    life_points = world.tuning.life_points
    needed = points_to_next_life(state, life_points) if life_points else 0
    if add(state, points) and life_points:
        while points >= needed and state.player.lives < MOST_LIVES:
            points -= needed
            needed = life_points
            state.player.lives += 1
            world.cue(Cue.EXTRA_LIFE)


def points_to_next_life(state: State, life_points: Points) -> u16:
    """How far the score is from the next multiple of `life_points`.

    This is long division, a digit at a time. It counts in tens so as to stay within 16 bits.
    """
    divisor = life_points // 10
    remainder: u16 = 0
    for digit in state.score[:-1]:
        remainder = remainder * 10 + digit
        while remainder >= divisor:
            remainder -= divisor
    return life_points - (remainder * 10 + state.score[-1])


def add(state: State, points: u16) -> bool:
    """Add to the score, a digit at a time. False if it has had to stop at 999,999."""
    for place, worth in enumerate(WORTHS, start=1):
        count: Digit = 0
        while points >= worth:
            points -= worth
            count += 1
        if count and not add_at(state, place, count):
            return False
    return True


def add_at(state: State, place: u8, count: Digit) -> bool:
    """Add to one digit, and carry. A carry out of the highest makes them all nines."""
    score = state.score
    while (total := score[place] + count) > 9:
        if not place:
            for digit in range(DIGITS):
                score[digit] = 9
            return False
        score[place] = total - 10
        place -= 1
        count = 1
    score[place] = total
    return True


def run_clock(state: State) -> None:
    """Run the time bonus down, for one frame of play."""
    if state.tick % FRAMES_PER_TIME_POINT == 0 and state.time_bonus:
        state.time_bonus -= 1


def for_rescue(state: State) -> u16:
    """What reaching the miner is worth now."""
    player = state.player
    return MINER_POINTS + (player.fuel >> 8) + player.dynamite * STICK_POINTS + state.time_bonus


def keep_best(state: State) -> None:
    """Make the score the high score, if it is higher."""
    beaten = False
    for place, digit in enumerate(state.score):
        if beaten or digit > state.high_score[place]:
            beaten = True
            state.high_score[place] = digit
        elif digit < state.high_score[place]:
            return
