"""The laser and the dynamite."""

import pytest

FLOOR = [[-120, 0], [120, 0]]


def bat(x, y=11, vx=0):
    return [{"kind": "bat", "x": x, "y": y, "vx": vx}]


def wall(left):
    return [{"left": left, "right": left + 10, "bottom": 0, "top": 60}]


@pytest.mark.parametrize(
    ("x", "y", "points"),
    [(45, 11, 50), (46, 11, 0), (30, 18, 50), (30, 19, 0), (-30, 11, 0)],
)
def test_the_laser_reaches_40_ahead_and_3_above(play, x, y, points):
    assert play("1 laser", enemies=bat(x, y))[1]["score"] == points


def test_the_laser_turns_with_him(play):
    assert play("1 laser, 1 left", enemies=bat(-40)).column("score") == [0, 50]


@pytest.mark.parametrize(("x", "frame"), [(63, 10), (65, None)])
def test_a_shot_follows_him_for_ten_frames(play, x, frame):
    # After frame n he is at 2(n - 1), and the tip 40 further on.
    assert play("1 laser, 12 right", enemies=bat(x)).first("score", 50) == frame


def test_a_held_button_fires_again(play):
    run = play("25 laser, 10 idle")
    assert [bool(run.strokes(frame, 0x6F)) for frame in range(1, 36)] == [True] * 30 + [False] * 5


def test_the_laser_stops_at_a_solid(play):
    assert play("5 laser", cave=[FLOOR, [[20, 0], [20, 50]]], enemies=bat(30))[-1]["score"] == 0
    assert play("5 laser", walls=wall(10), enemies=bat(30))[-1]["score"] == 0


def test_the_laser_is_drawn_as_alternating_dashes_up_to_the_edge(play):
    run = play("2 laser", start=(90, 11), exits={"right": "a"})
    assert {tuple(run.strokes(frame, 0x6F)) for frame in (1, 2)} == {
        ((90, 11, 98, 11), (106, 11, 114, 11)),
        ((98, 11, 106, 11), (114, 11, 120, 11)),
    }


@pytest.mark.parametrize(("frames", "x"), [(90, 15), (100, 40)])
def test_two_seconds_of_laser_cut_a_wall_for_no_points(play, frames, x):
    last = play(f"{frames} laser, 20 right", walls=wall(20))[-1]
    assert (last["player.x"], last["score"]) == (x, 0)


@pytest.mark.parametrize("button", ["dynamite", "down"])
def test_dynamite_explodes_60_frames_after_it_is_placed(play, button):
    run = play(f"1 idle, 1 {button}, 10 left, 55 idle", walls=wall(20))
    assert run[2]["player.dynamite"] == 5
    assert run.first("score", 75) == 62
    assert run[-1]["mode"] == "playing"


def test_dynamite_needs_the_ground_a_press_and_a_stick(play):
    assert play("1 dynamite", start=(0, 80))[-1]["player.dynamite"] == 6
    assert play("1 idle, 20 dynamite left, 70 dynamite")[-1]["player.dynamite"] == 5
    assert play("1 idle, 1 dynamite, 1 idle, 1 dynamite")[-1]["player.dynamite"] == 5
    assert play("1 idle, 1 down, 70 idle", tuning={"start_dynamite": 0})[-1]["mode"] == "playing"


@pytest.mark.parametrize(("edge", "points"), [(24, 125), (25, 0)])
def test_the_blast_destroys_boxes_within_25(play, edge, points):
    run = play("1 idle, 1 down, 10 left, 55 idle", walls=wall(edge), enemies=bat(edge + 6))
    assert run[-1]["score"] == points


@pytest.mark.parametrize(("steps", "mode"), [(14, "dying"), (15, "playing")])
def test_the_blast_kills_a_player_within_10(play, steps, mode):
    run = play(f"1 idle, 1 down, {steps} left, {60 - steps} idle", tuning={"walk_speed": 1})
    assert (run[61]["mode"], run[62]["mode"]) == ("playing", mode)


def test_a_blast_flashes_the_cave_once_then_grows_and_fades(play):
    run = play("1 idle, 1 down, 30 left, 55 idle")
    assert [run.shows_floor(frame, 0x7F) for frame in (61, 62, 63)] == [False, True, False]
    early, late = run.pictures[68][-1], run.pictures[81][-1]
    assert abs(early[2] - early[0]) < abs(late[2] - late[0]) <= 50
    assert early[4] > late[4]
    assert run.pictures[82][-1][4] == 0x5F, "the player is the last thing drawn again"


def test_the_fuse_blinks(play):
    run = play("1 idle, 1 down, 16 idle")
    assert {bool(run.strokes(frame, 0x6F)) for frame in range(3, 18)} == {True, False}


def test_a_stick_stays_in_the_room_when_his_feet_are_below_it(play):
    run = play("1 idle, 1 down", state={"player.y": -100}, cave=[[[-120, -95], [120, -95]]])
    assert (run[2]["stick.fuse"], run[2]["stick.y"]) == (60, -100)
