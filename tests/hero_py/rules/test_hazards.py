"""Enemies and fixtures."""

import pytest

FLOOR = [[-120, 0], [120, 0]]
LANTERN = [{"kind": "lantern", "x": 30, "y": 11}]
MAGMA = [{"kind": "magma", "left": 20, "right": 30, "bottom": 0, "top": 60}]
POOL = {
    "cave": [[[-120, 0], [-40, 0], [-40, -20], [40, -20], [40, 0], [120, 0]]],
    "fixtures": [{"kind": "lava", "x": 0, "y": -12, "width": 80}],
}


def one(kind, x, y, **more):
    return [{"kind": kind, "x": x, "y": y, **more}]


def is_lit(run, frame):
    return any(run.shows_floor(frame, glow) for glow in (0x3F, 0x7F))


@pytest.mark.parametrize(
    ("x", "y", "mode"),
    [(10, 11, "dying"), (11, 11, "playing"), (0, 26, "dying"), (0, 27, "playing")],
)
def test_a_bat_kills_when_it_overlaps_not_when_it_touches(play, x, y, mode):
    assert play("1 idle", enemies=one("bat", x, y))[1]["mode"] == mode


@pytest.mark.parametrize(
    ("obstacle", "limit"),
    [
        ({}, 114),
        ({"cave": [FLOOR, [[110, 40], [110, 80]]]}, 104),
        ({"walls": [{"left": 110, "right": 118, "bottom": 40, "top": 80}]}, 104),
    ],
)
def test_a_bat_turns_at_edges_lines_and_walls(play, obstacle, limit):
    path = play("30 idle", enemies=one("bat", 90, 60, vx=2), **obstacle).column("bodies[0].x")
    assert path[:3] == [92, 94, 96]
    assert max(path) == limit
    assert path[-1] == path[-2] - 2


def test_hazard_speed_scales_a_bat(play):
    run = play("8 idle", enemies=one("bat", 0, 60, vx=-3), tuning={"hazard_speed": 0.5})
    assert run[8]["bodies[0].x"] == -12


def test_a_bat_flaps_every_eight_frames(play):
    run = play("40 idle", enemies=one("bat", 0, 60))
    wings = [[s for s in run.strokes(frame, 0x5F) if s[1] > 40] for frame in range(1, 41)]
    flaps = [index for index in range(1, 40) if wings[index] != wings[index - 1]]
    assert flaps == list(range(flaps[0], 40, 8))
    assert wings[0] == wings[16]


def test_a_spider_climbs_its_thread(play):
    run = play("8 idle", enemies=one("spider", 50, 80, drop=3))
    assert run.column("bodies[0].y") == [79, 78, 77, 78, 79, 80, 79, 78]


def test_a_moth_crosses_in_a_wave(play):
    run = play("64 idle", enemies=one("moth", -50, 60, vx=1))
    heights = run.column("bodies[0].y")
    assert (run[64]["bodies[0].x"], min(heights), max(heights), heights[-1]) == (14, 48, 72, 60)


@pytest.mark.parametrize(("reach", "dies"), [(-24, False), (-28, True)])
def test_a_snake_strikes_as_far_as_it_reaches(play, reach, dies):
    cave = [FLOOR, [[30, 0], [30, 50]]]
    run = play("70 idle", cave=cave, enemies=one("snake", 30, 11, reach=reach))
    assert ("dying" in run.column("mode")) == dies


def test_a_snake_is_safe_in_its_rock_and_dies_outside_it(play):
    cave = [FLOOR, [[30, 0], [30, 50]]]
    run = play("30 laser", cave=cave, enemies=one("snake", 30, 11, reach=-20))
    assert 16 < run.first("score", 50) < 20


@pytest.mark.parametrize("kind", ["bat", "spider", "moth"])
def test_enemies_kill_and_are_killed(play, kind):
    enemies = one(kind, 30, 14, **{"spider": {"drop": 2}, "moth": {"vx": 0}}.get(kind, {}))
    assert "dying" in play("30 right", enemies=enemies).column("mode")
    last = play("30 right laser", enemies=enemies)[-1]
    assert (last["mode"], last["score"]) == ("playing", 50)


def test_lava_kills_and_cannot_be_shot(play):
    assert "dying" in play("30 right laser", start=(-60, 11), **POOL).column("mode")


def test_a_raft_ferries_him_over_lava(play):
    fixtures = [*POOL["fixtures"], *one("raft", -20, -4, span=40)]
    run = play("80 idle", start=(-20, 14), cave=POOL["cave"], fixtures=fixtures)
    assert set(run.column("mode")) == {"playing"}
    assert run[40]["player.x"] - run[10]["player.x"] == 30
    assert run[80]["player.x"] - run[40]["player.x"] == -40
    assert len(set(run.column("player.y")[5:])) == 1
    assert all(run.column("player.on_ground")[5:])


def test_a_raft_is_no_ground_for_dynamite(play):
    fixtures = [*POOL["fixtures"], *one("raft", -20, -4, span=40)]
    last = play("10 idle, 1 dynamite", start=(-20, 14), cave=POOL["cave"], fixtures=fixtures)[-1]
    assert (last["player.dynamite"], last["stick.fuse"]) == (6, 0)


def test_magma_burns_resists_the_laser_and_yields_to_dynamite(play):
    assert play("150 laser, 10 right", walls=MAGMA)[-1]["mode"] == "dying"
    last = play("1 idle, 1 down, 10 left, 55 idle, 40 right", walls=MAGMA)[-1]
    assert (last["mode"], last["player.x"], last["score"]) == ("playing", 60, 75)


@pytest.mark.parametrize("start", [0, 9, 20])
def test_magma_that_is_level_with_the_floor_burns_at_the_first_touch(play, start):
    sunken = [{"left": 60, "right": 100, "bottom": -10, "top": 0, "kind": "magma"}]
    run = play("1 idle, 60 right", start=(start, 11), walls=sunken)
    frame = run.first("mode", "dying")
    assert run[frame - 1]["player.x"] < 56 <= run[frame]["player.x"]


def test_magma_pulses(play):
    run = play("32 idle", walls=MAGMA)
    glows = {s[4] for picture in run.pictures[1:] for s in picture if round(s[3]) == 60}
    assert len(glows) > 2


@pytest.mark.parametrize(("wait", "dies"), [(1, True), (30, False)])
def test_a_gate_lets_him_through_only_while_open(play, wait, dies):
    gate = one("gate", 0, 30, width=40)
    assert ("dying" in play(f"{wait} idle, 15 up", fixtures=gate).column("mode")) == dies


@pytest.mark.parametrize("inputs", ["1 idle, 20 right", "1 idle, 20 laser"])
def test_a_lantern_touched_or_shot_leaves_the_cave_undrawn(play, inputs):
    run = play(inputs, fixtures=LANTERN)
    assert (is_lit(run, 1), is_lit(run, 21)) == (True, False)
    assert (run[-1]["mode"], run[-1]["score"]) == ("playing", 0)


def test_dynamite_lights_a_dark_room_while_it_burns_and_explodes(play):
    run = play("1 laser, 1 down, 20 left, 65 idle", fixtures=LANTERN)
    assert [frame for frame in range(1, 88) if is_lit(run, frame)] == list(range(2, 82))


def test_the_dark_outlasts_a_death(play):
    run = play("1 laser, 50 quit, 35 idle", fixtures=LANTERN)
    assert (run[-1]["player.lives"], is_lit(run, 86)) == (2, False)
