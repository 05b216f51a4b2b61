"""Model players, the measuring of runs, and `hero difficulty`."""

from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from random import Random
from statistics import stdev

import pytest

from hero_py import Control, Game
from hero_py.content import load_script
from hero_tools.caves.choosing import Chosen
from hero_tools.caves.difficulty import (
    SKILLS,
    Death,
    LevelRun,
    hover_band,
    judge_levels,
    model_script,
    summarise,
    watch,
)
from hero_tools.caves.difficulty.hands import Hands
from hero_tools.caves.difficulty.trials import Course
from hero_tools.playback import Playback

PRACTISED = SKILLS["practised"]
DEATHS = sorted(Path(__file__).parents[1].glob("golden/death-*.yaml"))
TUNNEL = """\
format: 1
name: Tunnel
start: {room: tunnel, x: -90, y: 11}
rooms:
  tunnel:
    cave: [[[-110, 0], [110, 0], [110, 30], [-110, 30], [-110, 0]]]
    miner: {x: 95, y: 6}
"""
MAGMA = "walls: [{kind: magma, left: 0, right: 12, bottom: 0, top: 30}]"


@pytest.fixture
def tunnel(shipped):
    """A low tunnel with something in the way, which cannot be flown round."""
    return lambda more: Chosen(shipped.with_level_file("tunnel.yaml", f"{TUNNEL}    {more}\n"), 1)


def judged(level, runs=3, skill=PRACTISED, preset="normal", **settings):
    played = Course(level.project.content(preset, settings), level.number)
    runs = [played.play(skill, 0, index)[0] for index in range(runs)]
    return summarise([level], [runs], level.project.presets[preset])[0]


def test_hands_jitter_by_40_ms_and_make_no_tap_under_80():
    hands, period = Hands(PRACTISED, Random(1)), 40
    hands.intend(([Control.UP] + [0] * (period - 1)) * 300, period // 2, 0)
    held = [hands.held(frame) for frame in range(301 * period)]
    taps = [len(list(frames)) for keys, frames in groupby(held) if keys]
    starts = [frame % period for frame in range(1, len(held)) if held[frame] > held[frame - 1]]
    assert (len(taps), min(taps)) == (300, 4)
    assert stdev(starts) == pytest.approx(2, abs=0.3)


def test_a_model_answers_no_sooner_than_its_reaction_time(tunnel):
    steady = replace(PRACTISED, jitter=0)
    course = Course(tunnel("").project.content(), 1)
    firsts = {course.play(steady, 0, index)[1].index(Control.RIGHT) for index in range(20)}
    assert firsts == {10, 11, 12, 13}


@pytest.mark.parametrize(
    ("obstacle", "points"),
    [
        (MAGMA, 75),
        ("enemies: [{kind: bat, x: 0, y: 14}]", 50),
        ("walls: [{left: 0, right: 12, bottom: 0, top: 30}]", 0),
    ],
)
def test_a_model_blasts_shoots_and_cuts_its_way_through(tunnel, obstacle, points):
    level = judged(tunnel(obstacle), time_points="0", start_fuel="0")
    assert (level.rescues, level.deaths) == (3, 0)
    sticks = 6 - (points == 75)
    assert {run.points for run in level.runs} == {1000 + 50 * sticks + points}


def test_with_no_stick_it_cuts_rock_and_gives_up_at_magma(tunnel):
    rock = judged(tunnel(MAGMA.replace("kind: magma, ", "")), 1, start_dynamite="0")
    magma = judged(tunnel(MAGMA), 1, start_dynamite="0")
    assert (rock.rescues, rock.causes) == (1, {})
    assert (magma.rescues, magma.causes, magma.fuel, magma.survival) == (
        0,
        {"no sticks": 4},
        None,
        0,
    )


def test_a_level_with_no_way_to_the_miner_ends_by_giving_up(shipped):
    walled = TUNNEL.replace("[-110, 0]]]", "[-110, 0]], [[0, 0], [0, 30]]]")
    level = judged(Chosen(shipped.with_level_file("tunnel.yaml", walled), 1), 1, start_lives="1")
    assert (level.rescues, level.causes) == (0, {"gave up": 1})


def test_skill_tells(shipped):
    practised, newcomer, expert = (hover_band(shipped.content(), it) for it in SKILLS.values())
    assert newcomer > practised > expert


def test_a_run_replays_from_its_script(shipped):
    level = Chosen(shipped, 2)
    (summary,) = judge_levels([level], runs=2, seed=7, workers=1)
    playback = Playback(shipped, model_script(level, seed=7, index=1))
    game = Game(playback.content)
    first, second = summary.levels[0].runs
    assert list(watch(game, playback.controls(game))) == [second] != [first]


@pytest.mark.parametrize("path", DEATHS, ids=lambda it: it.stem)
def test_each_way_to_die_is_named(shipped, path):
    playback = Playback(shipped, load_script(path))
    game = Game(playback.content)
    (run,) = islice(watch(game, playback.controls(game)), 1)
    named = path.stem.split("-")[2].replace("giving", "gave up")
    assert (run.deaths[0].cause, run.rescued) == (named, False)


def test_the_chance_of_finishing_counts_lives_lost_and_earned(shipped):
    def survival(life_points):
        tuning = replace(shipped.presets["normal"], start_lives=2, life_points=life_points)
        clean = LevelRun(1, rescued=True, points=600)
        runs = [clean, replace(clean, deaths=[Death("bat", (0, 0, 0))])]
        return [it.survival for it in summarise([Chosen(shipped, 1)] * 3, [runs] * 3, tuning)]

    assert survival(0) == pytest.approx([1, 3 / 4, 4 / 8], abs=0.03)
    assert survival(1000) == pytest.approx([1, 3 / 4, 3 / 4], abs=0.03)
    assert survival(500) == [1, 1, 1]


def test_without_the_hover_a_model_cannot_hold_its_height(shipped):
    bare = shipped.content("normal", {"spin_up_frames": "0", "hover_frames": "0"})
    assert hover_band(bare, PRACTISED) > 32


def test_the_command_reports_draws_and_follows_the_tuning(run_hero, small):
    arguments = "difficulty", "--skill", "Expert", "--runs", 2
    result = run_hero(*arguments, "--plot", "curve.svg", "--map", "deaths.svg")
    assert result.status == 0
    for text in result.out, (small / "curve.svg").read_text(), (small / "deaths.svg").read_text():
        assert "expert model" in text.lower()
    quick, slow = (
        run_hero(*arguments, "--json", "--set", f"walk_speed={v}", "--set", f"air_speed={v}").json
        for v in (3, 1)
    )
    assert "model" in quick["note"]
    assert (quick["levels"][0]["runs"], quick["levels"][0]["deaths"]) == (2, 0)
    assert slow["levels"][0]["seconds"] > 2 * quick["levels"][0]["seconds"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--skill expret", "did you mean 'expert'"), ("--map a.txt", ".svg"), ("--runs 0", "--runs")],
)
def test_bad_arguments_are_refused(run_hero, small, arguments, cause):
    result = run_hero("difficulty", *arguments.split())
    assert (result.status, cause in result.err) == (2, True)
