"""Death, score, pause, the screens and their sounds."""

import pytest

from hero_py.rules.world import ATTRACT_FRAMES

BAT = [{"kind": "bat", "x": 30, "y": 11}]
FLOCK = [{"kind": "bat", "x": x, "y": 11} for x in (20, 30, 40)]
MINER = {"x": 30, "y": 6}


def modes(run):
    return list(dict.fromkeys(run.column("mode")))


def is_heard(run, frame):
    return any(run.sounds[frame][8:11])


def test_death_lasts_30_frames_then_costs_a_life_and_refills_him(play):
    run = play("1 idle, 1 down, 1 up, 10 right, 40 idle", enemies=BAT)
    died = run.first("mode", "dying")
    assert run.column("mode").count("dying") == 30
    assert run[died + 29]["player.lives"] == 3
    keys = ("lives", "x", "y", "fuel", "dynamite")
    assert [run[died + 30][f"player.{key}"] for key in keys] == [2, 0, 11, 255, 6]
    assert len({len(run.pictures[frame]) for frame in range(died, died + 7)}) > 1


def test_he_hangs_unharmed_until_he_touches_a_control(play):
    bat = [{"kind": "bat", "x": -30, "y": 60, "vx": 1}]
    run = play("50 quit, 130 idle, 2 laser", start=(0, 60), enemies=bat)
    assert run.first("mode", "dying") == 50
    assert run[81]["bodies[0].x"] == -29
    assert {(row["mode"], row["player.y"]) for row in run.rows[79:180]} == {("playing", 60)}
    assert run[182]["player.y"] == 57


def test_giving_up_takes_a_whole_second(play):
    assert modes(play("49 quit, 1 idle, 49 quit")) == ["playing"]


def test_the_last_life_ends_the_game_and_sets_the_high_score(play):
    run = play("1 laser, 50 quit, 300 idle", enemies=BAT, tuning={"start_lives": 1})
    assert modes(run) == ["playing", "dying", "game_over", "title"]
    assert (run[1]["high_score"], run[-1]["high_score"], run[-1]["player.lives"]) == (0, 50, 0)


def test_a_lower_score_leaves_the_high_score(play):
    run = play(
        "1 laser, 50 quit, 40 idle",
        enemies=BAT,
        tuning={"start_lives": 1},
        state={"high_score[3]": 1},
    )
    assert (run[-1]["mode"], run[-1]["high_score"]) == ("game_over", 100)


def test_pause_holds_everything_until_the_next_press(play):
    run = play("1 up, 5 pause, 5 up, 1 pause, 1 idle", start=(0, 50))
    assert run.column("mode") == ["playing"] + ["paused"] * 10 + ["playing"] * 2
    assert run.column("player.y") == [52] * 12 + [53]
    assert (is_heard(run, 1), is_heard(run, 2)) == (True, False)


def test_a_rescue_scores_1000_and_the_fuel_and_50_a_stick(play):
    run = play("1 idle, 1 down, 2 up, 20 right, 300 idle", miner=MINER)
    assert run[run.first("mode", "rescued")]["score"] == 1000 + 253 + 5 * 50
    assert modes(run) == ["playing", "rescued", "ending"]


def test_each_20000_points_gives_a_life_up_to_six(play):
    def lives(points, start):
        tuning = {"enemy_points": points, "start_lives": start}
        return play("1 laser", enemies=FLOCK, tuning=tuning)[1]["player.lives"]

    assert [lives(6666, 3), lives(6667, 3), lives(14_000, 3), lives(50_000, 3)] == [3, 4, 5, 6]


def test_the_score_stops_at_999999(play):
    nearly = {f"score[{place}]": 9 for place in range(4)}
    run = play("1 laser", enemies=FLOCK, state=nearly)
    assert (run[1]["score"], run[1]["player.lives"]) == (999_999, 3)


def test_the_title_offers_level_and_preset(script):
    run = script("1 right, 1 idle, 1 right, 1 left, 1 down, 1 laser, 101 idle")
    assert modes(run) == ["title", "card", "playing"]
    assert (run[-1]["level"], run[-1]["preset"], run[-1]["player.lives"]) == (2, "gentle", 3)


def test_the_title_plays_a_tune_then_a_demo_that_a_touch_ends(script):
    run = script(f"{ATTRACT_FRAMES + 100} idle, 3 laser")
    assert is_heard(run, 1)
    assert run.first("mode", "playing") == ATTRACT_FRAMES
    assert len({(row["player.x"], row["player.y"]) for row in run.rows[-100:]}) > 10
    assert (run[-1]["mode"], run[-1]["high_score"]) == ("title", 0)


@pytest.mark.parametrize("inputs", ["1 up", "1 laser", "1 down, 1 idle", "50 quit"])
def test_actions_are_heard_and_idling_is_not(play, inputs):
    run = play(f"1 idle, {inputs}")
    assert (is_heard(run, 1), is_heard(run, -1)) == (False, True)


def test_low_fuel_changes_the_rotor(play):
    assert play("1 up").sounds[1] != play("1 up", tuning={"start_fuel": 20}).sounds[1]


def test_the_hud_shows_each_figure(play):
    def hud(**keys):
        strokes = play("1 laser", **keys).pictures[1]
        return [tuple(map(round, stroke)) for stroke in strokes if abs(stroke[1]) > 104]

    changes = [{"start_fuel": 100}, {"start_lives": 4}, {"start_dynamite": 2}]
    pictures = [hud(), hud(enemies=BAT), *(hud(tuning=change) for change in changes)]
    assert len({tuple(picture) for picture in pictures}) == 5
