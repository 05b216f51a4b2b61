"""What holds in every valid level, under any allowed tuning and any controls."""

from itertools import pairwise
from unittest.mock import patch

import pytest

from hero_py import Game, Mode
from hero_py.kit.pen import SCREEN
from hero_py.rules.atlas import NO_EXIT, Way
from hero_py.ruleset import cave_rules
from hero_tools.caves import space
from hero_tools.lockstep.fuzz import FuzzPlan
from hero_tools.playback import Playback

FRAMES = 4000


def games(project, seed, frames, fit_start=lambda state: True):
    """The game after each frame of some random scripts under a random tuning."""
    for script in FuzzPlan().scripts(project, f"property {seed}", frames):
        playback = Playback(project, script)
        game = Game(playback.content)
        for frame, controls in enumerate(playback.controls(game)):
            if frame == 0 and not fit_start(game.state):
                break
            game.step(controls)
            yield game


@pytest.fixture(scope="module")
def open_spaces(shipped):
    """Found by flooding each level, with none of the rules' own collision."""
    return [space.open_space(each.level) for each in shipped.levels]


@pytest.mark.parametrize("seed", range(8))
def test_he_is_never_inside_or_beyond_a_solid(shipped, open_spaces, effort, seed):
    def in_the_open(state):
        x, y = state.player.x >> 8, state.player.y >> 8
        return state.mode == Mode.TITLE or open_spaces[state.level].holds(state.room, x, y)

    # The fuzzer starts a few scripts in the rock, where no valid level can put him.
    frames = 0
    for game in games(shipped, seed, FRAMES * effort, in_the_open):
        frames += 1
        state = game.state
        assert cave_rules().layout.in_range(game.snapshot()), cave_rules().layout.strays(
            game.snapshot()
        )
        if state.mode == Mode.TITLE:
            continue
        x, y = state.player.x >> 8, state.player.y >> 8
        room = game.content.levels[state.level].rooms[state.room]
        assert in_the_open(state)
        assert abs(x) <= 115 or room.exits[Way.LEFT if x < 0 else Way.RIGHT] != NO_EXIT
        assert abs(y) <= 89 or room.exits[Way.DOWN if y < 0 else Way.UP] != NO_EXIT
        for index, wall in enumerate(room.walls):
            inside = wall.left - 5 < x < wall.right + 5 and wall.bottom - 11 < y < wall.top + 11
            assert not inside or state.broken[state.room] >> index & 1
    assert frames > FRAMES * effort // 2


@pytest.mark.parametrize("seed", range(8, 12))
def test_drawing_keeps_to_the_screen_and_changes_nothing(shipped, effort, seed):
    for game in games(shipped, seed, FRAMES * effort // 2):
        before = game.snapshot()
        strokes = game.strokes()
        assert all(max(stroke) <= SCREEN and min(stroke) >= -SCREEN for stroke in strokes)
        assert game.snapshot() == before


def test_games_side_by_side_share_nothing(shipped):
    flying, standing = Game(shipped.content("classic")), Game(shipped.content("classic"))
    for game in flying, standing:
        game.start(1)
    heights = []
    for _ in range(3):
        flying.step(4)
        standing.step(0)
        heights.append(flying.state.player.y - standing.state.player.y)
    assert all(low < high for low, high in pairwise(heights))
    assert standing.state.player.fuel == 255 * 256


@pytest.mark.parametrize("seed", range(12, 16))
def test_what_the_player_remembers_of_the_way_ahead_changes_nothing(shipped, effort, seed):
    layout = cave_rules().layout
    memos = {index for index, field in enumerate(layout.fields) if field.memo}

    def without_memos(values):
        return tuple(0 if index in memos else value for index, value in enumerate(values))

    for script in FuzzPlan().scripts(shipped, f"property {seed}", FRAMES * effort):
        playback = Playback(shipped, script)
        game, forgetful = Game(playback.content), Game(playback.content)
        for controls in playback.controls(game, forgetful):
            with patch("hero_py.rules.collision.Probe.margin", 0):
                forgetful.step(controls)
            game.step(controls)
            assert without_memos(game.snapshot()) == without_memos(forgetful.snapshot())
            forgetful.restore(without_memos(forgetful.snapshot()))
