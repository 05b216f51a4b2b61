"""Death, score, pause, the screens and their sounds."""

import pytest

from hero_py.picture import Picture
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


def test_he_hangs_unharmed_until_the_stick_is_pressed(play):
    bat = [{"kind": "bat", "x": -30, "y": 60, "vx": 1}]
    run = play("50 quit, 130 idle, 2 down", start=(0, 60), enemies=bat)
    assert run.first("mode", "dying") == 50
    assert run[81]["bodies[0].x"] == -29
    assert {(row["mode"], row["player.y"]) for row in run.rows[79:180]} == {("playing", 60)}
    assert run[182]["player.y"] == 57


def test_a_key_held_through_a_death_costs_one_life(play):
    run = play("220 right, 1 idle, 1 right", enemies=BAT)
    assert (run[220]["player.lives"], run[220]["player.hanging"], run[220]["player.x"]) == (2, 1, 0)
    assert (run[-1]["player.hanging"], run[-1]["player.x"]) == (0, 3)


@pytest.mark.parametrize("button", ["laser", "dynamite"])
def test_a_button_does_not_drop_him_after_a_return(play, button):
    run = play(f"50 quit, 40 idle, 20 {button}", start=(0, 60))
    assert (run[-1]["player.hanging"], run[-1]["player.y"]) == (1, 60)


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


@pytest.mark.parametrize("life_points", [0, 10, 150, 5_000, 12_340, 50_000])
@pytest.mark.parametrize("before", [0, 4_949, 4_850, 98_715, 949_999])
def test_each_multiple_of_life_points_gives_a_life(play, life_points, before):
    digits = {f"score[{place}]": int(digit) for place, digit in enumerate(f"{before:06}")}
    tuning = {"life_points": life_points, "start_lives": 1}
    last = play("1 laser", enemies=FLOCK, tuning=tuning, state=digits)[1]
    earned = (before + 150) // life_points - before // life_points if life_points else 0
    assert (last["score"], last["player.lives"]) == (before + 150, min(1 + earned, 6))


def test_the_time_bonus_runs_down_in_play_and_is_added_at_the_rescue(play):
    def score(wait, time_points):
        run = play(f"{wait}, 20 right", miner=MINER, tuning={"time_points": time_points})
        return run[-1]["score"] - (1000 + 255 + 6 * 50)

    assert score("2 idle", 500) == 500 - 12 // 4
    assert score("102 idle", 500) == 500 - 112 // 4
    assert score("2 idle, 1 pause, 99 idle, 1 pause", 500) == 500 - 12 // 4
    assert score("102 idle", 10) == 0


def test_the_score_stops_at_999999(play):
    nearly = {f"score[{place}]": 9 for place in range(4)}
    run = play("1 laser", enemies=FLOCK, state=nearly)
    assert (run[1]["score"], run[1]["player.lives"]) == (999_999, 3)


def test_the_title_offers_level_and_preset(script):
    inputs = "1 right, 1 idle, 1 right, 1 left, 1 down, 1 laser, 101 idle"
    run = script(inputs, preset="classic")
    assert modes(run) == ["title", "card", "playing"]
    assert (run[-1]["level"], run[-1]["preset"], run[-1]["player.lives"]) == (2, "gentle", 6)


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


def top_row(strokes):
    return [tuple(map(round, stroke[:4])) for stroke in strokes if stroke[1] > 104]


def lettering(project, text):
    """The strokes of a top row that says what is lacking, and which button to hold."""
    picture = Picture()
    picture.intensity(0x5F)
    for left, words in (-116, text), (65, "HOLD 4"):
        for index, letter in enumerate(words):
            picture.shape(project.art.font[ord(letter) - ord(" ")], left + 9 * index, 108, False)
    return top_row(picture.strokes)


def says(run, frame, project, text):
    shown, wanted = top_row(run.pictures[frame]), lettering(project, text)
    return len(shown) == len(wanted) and all(
        a == pytest.approx(b, abs=1) for a, b in zip(shown, wanted, strict=True)
    )


def test_an_empty_tank_is_announced_with_the_way_out(play, shipped):
    run = play("3 up", tuning={"start_fuel": 2})
    assert [says(run, frame, shipped, "NO FUEL") for frame in (1, 2)] == [False, True]


def test_so_is_the_lack_of_a_stick_but_only_while_magma_stands(play, shipped):
    def hints(**room):
        run = play("1 idle, 1 down, 20 left, 70 idle", tuning={"start_dynamite": 1}, **room)
        return [says(run, frame, shipped, "NO STICKS") for frame in (1, 30, 92)]

    def wall(left, kind):
        return [{"left": left, "right": left + 8, "bottom": 0, "top": 30, "kind": kind}]

    assert hints(walls=wall(60, "magma")) == [False, False, True]
    assert hints(walls=wall(10, "magma")) == hints(walls=wall(60, "rock")) == [False] * 3
