"""Edges, exits, and what a room remembers."""

import pytest

FLOOR = [[[-120, 0], [120, 0]]]
SPECK = [[[-100, 90], [-90, 90]]]
OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}
NEXT_DOOR = {"exits": {"right": "b"}, "rooms": {"b": {"cave": FLOOR, "exits": {"left": "a"}}}}


@pytest.mark.parametrize(
    ("controls", "key", "stop"),
    [("left", "x", -115), ("right", "x", 115), ("up", "y", 89), ("idle", "y", -89)],
)
def test_an_edge_with_no_exit_is_solid(play, controls, key, stop):
    assert play(f"70 {controls}", cave=SPECK)[-1][f"player.{key}"] == stop


@pytest.mark.parametrize(
    ("way", "controls", "start", "key", "places"),
    [
        ("right", "right", (114, 50), "x", [117, 120, -120, -117]),
        ("left", "left", (-114, 50), "x", [-117, -120, 120, 117]),
        ("down", "idle", (0, -97), "y", [-98, -100, 100, 96]),
        ("up", "up", (0, 95), "y", [97, 100, -100, -97]),
    ],
)
def test_his_centre_crosses_to_the_opposite_edge_keeping_speed(
    play, way, controls, start, key, places
):
    rooms = {"b": {"cave": SPECK, "exits": {OPPOSITE[way]: "a"}}}
    state = {"player.x": start[0], "player.y": start[1]}
    run = play(f"4 {controls}", state=state, cave=SPECK, exits={way: "b"}, rooms=rooms)
    assert run.column("room") == ["a", "a", "b", "b"]
    assert run.column(f"player.{key}") == places


def test_a_room_remembers_its_dead_and_restarts_its_living(play):
    bats = [{"kind": "bat", "x": 100, "y": 11}, {"kind": "bat", "x": 0, "y": 60, "vx": 1}]
    run = play("1 laser, 25 right, 25 left", start=(80, 11), enemies=bats, **NEXT_DOOR)
    back = next(row for row in run.rows[26:] if row["room"] == "a")
    assert run[26]["room"] == "b"
    assert back["bodies[1].x"] == 1
    assert (run[-1]["mode"], run[-1]["player.x"] < 95, run[-1]["score"]) == ("playing", True, 50)


def test_a_room_remembers_its_broken_walls(play):
    wall = {"left": 60, "right": 70, "bottom": 0, "top": 100}
    inputs = "1 idle, 1 dynamite, 10 right, 55 idle, 15 right, 50 left"
    run = play(inputs, start=(80, 11), walls=[wall], **NEXT_DOOR)
    assert "b" in run.column("room")
    assert run[-1]["player.x"] < 60


def test_lit_dynamite_left_behind_is_lost(play):
    wall = {"left": 90, "right": 100, "bottom": 0, "top": 100}
    run = play("1 idle, 1 dynamite, 8 right, 8 left, 70 idle", (110, 11), walls=[wall], **NEXT_DOOR)
    assert (run[-1]["score"], run[-1]["player.dynamite"], run[-1]["mode"]) == (0, 5, "playing")


def test_he_returns_where_he_entered_the_room(play):
    rooms = {"b": {"cave": FLOOR, "enemies": [{"kind": "bat", "x": -80, "y": 11}]}}
    run = play("30 right, 40 idle", start=(110, 11), exits={"right": "b"}, rooms=rooms)
    assert (run[-1]["room"], run[-1]["player.x"], run[-1]["player.lives"]) == ("b", -120, 2)
