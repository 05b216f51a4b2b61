"""Each level here has one kind of obstacle, and no way round it."""

import pytest
import yaml

from hero_py import Control, Game, Mode
from hero_tools.solver import solve

LOW = [[[-120, 0], [120, 0]], [[-120, 30], [120, 30]]]
"""A passage too low to fly over anything in."""
SHAFT = [
    [[-120, 20], [-14, 20], [-14, -50], [-120, -50]],
    [[120, 20], [14, 20], [14, -90], [-120, -90]],
]
POOL = [[[-120, 0], [-80, 0], [-80, -20], [80, -20], [80, 0], [120, 0]]]
LAVA = {"kind": "lava", "x": 0, "y": -12, "width": 160}
FAR, BELOW = {"x": 105, "y": 6}, {"x": -100, "y": -84}


def wall(left, bottom=0, top=30, width=10, kind="rock"):
    return {"left": left, "right": left + width, "bottom": bottom, "top": top, "kind": kind}


def case(y=11, tuning=None, **room):
    return y, tuning or {}, {"cave": LOW, "miner": FAR, **room}


CASES = {
    "dynamite": case(walls=[wall(0)], tuning={"laser_length": "0"}),
    "laser": case(walls=[wall(0)], tuning={"start_dynamite": "0"}),
    "walls side by side": case(walls=[wall(-10), wall(0), wall(10), wall(20), wall(30)]),
    "one stick, kept for the magma": case(
        walls=[wall(-50), wall(60, kind="magma")], tuning={"start_dynamite": "1"}
    ),
    "a bat to shoot": case(enemies=[{"kind": "bat", "x": 0, "y": 14, "vx": -2}]),
    "a plug to stand on": case(31, cave=SHAFT, walls=[wall(-14, 10, 20, 28)], miner=BELOW),
    "a plug of magma": case(31, cave=SHAFT, walls=[wall(-14, 4, 14, 28, "magma")], miner=BELOW),
    "a bat in a shaft": case(
        31, cave=SHAFT, enemies=[{"kind": "bat", "x": 0, "y": 4}], miner=BELOW
    ),
    "a spider that fills a shaft": case(
        31, cave=SHAFT, enemies=[{"kind": "spider", "x": 0, "y": 8, "drop": 30}], miner=BELOW
    ),
    "a slow gate that has just shut": case(
        31,
        cave=SHAFT,
        fixtures=[{"kind": "gate", "x": 0, "y": 14, "width": 28}],
        miner=BELOW,
        tuning={"hazard_speed": "0.0625"},
    ),
    "two gates": case(
        31,
        cave=SHAFT,
        fixtures=[
            {"kind": "gate", "x": 0, "y": 10, "width": 28},
            {"kind": "gate", "x": 0, "y": -40, "width": 28, "phase": 40},
        ],
        miner=BELOW,
    ),
    "a raft, and no fuel": case(
        cave=POOL,
        fixtures=[LAVA, {"kind": "raft", "x": -68, "y": -3, "span": 136}],
        tuning={"start_fuel": "0"},
    ),
    "a raft to hop to": case(
        cave=POOL,
        fixtures=[LAVA, {"kind": "raft", "x": -45, "y": -3, "span": 90}],
        tuning={"start_fuel": "19"},
    ),
    "a low flight over lava": case(cave=[*POOL, [[-120, 34], [120, 34]]], fixtures=[LAVA]),
    "a wall to cut in the air": case(
        -79,
        cave=[[[-120, -90], [0, -90], [0, 0], [120, 0]], [[0, 100], [0, 40], [120, 40]]],
        walls=[wall(0, 0, 40)],
    ),
    "a gap of his own height": case(
        -79, cave=[[[-120, -90], [0, -90], [0, 0], [120, 0]], [[0, 100], [0, 24], [120, 24]]]
    ),
}


@pytest.fixture
def build(shipped, tmp_path):
    def content(rooms, y=11, preset="classic", tuning=None):
        start = {"room": "a", "x": -105, "y": y}
        text = yaml.safe_dump({"format": 1, "name": "Case", "start": start, "rooms": rooms})
        return shipped.with_level_file(tmp_path / "case.yaml", text).content(preset, tuning)

    return content


def assert_humane(content, result):
    """Replay it without the solver: the rescue, no death, slow hands and a fifth of the fuel."""
    assert result.solved
    game = Game(content)
    game.start(1)
    tank = game.state.player.fuel
    modes = []
    for frames, controls in result.inputs:
        assert frames >= 5
        for _ in range(frames):
            game.step(controls)
            modes.append(game.state.mode)
    assert set(modes) == {Mode.PLAYING, Mode.RESCUED}
    assert modes.count(Mode.RESCUED) <= 5
    assert game.state.player.fuel * 5 >= tank
    assert game.state.player.fuel >> 8 == result.fuel


@pytest.mark.parametrize("preset", ["classic", "gentle"])
@pytest.mark.parametrize("name", CASES)
def test_it_gets_past(build, name, preset):
    y, tuning, room = CASES[name]
    content = build({"a": room}, y, preset, tuning)
    assert_humane(content, solve(content, 1, seconds=20))


def test_an_open_passage_is_simply_walked(build):
    result = solve(build({"a": CASES["laser"][2] | {"walls": []}}), 1)
    assert [run.controls for run in result.inputs] == [Control.RIGHT]


def test_the_same_level_gives_the_same_solution(build):
    y, _, room = CASES["two gates"]
    assert solve(build({"a": room}, y), 1) == solve(build({"a": room}, y), 1)


def test_it_keeps_to_the_old_route(build):
    """Left and right both lead round to the miner, and left is shorter."""
    ring = {
        "a": {"cave": LOW, "exits": {"left": "b", "right": "d"}},
        "b": {"cave": LOW, "exits": {"left": "c", "right": "a"}},
        "c": {"cave": LOW, "exits": {"left": "d", "right": "b"}, "miner": {"x": 0, "y": 6}},
        "d": {"cave": LOW, "exits": {"left": "a", "right": "c"}},
    }
    assert {room for room, _, _ in solve(build(ring), 1).route} == {0, 1, 2}
    assert {room for room, _, _ in solve(build(ring), 1, rooms={0, 3, 2}).route} == {0, 3, 2}


def test_a_cancelled_search_gives_its_best_run(build):
    content = build({"a": CASES["laser"][2]})
    result = solve(content, 1, cancelled=lambda progress: progress > 0.2)
    assert not result.solved
    assert 0.2 < result.progress < 0.6
    assert -105 < result.route[-1][1] < 0


def test_magma_without_dynamite_shows_how_far_he_gets(build):
    room = {"cave": LOW, "miner": FAR, "walls": [wall(60, kind="magma")]}
    result = solve(build({"a": room}, tuning={"start_dynamite": "0"}), 1, seconds=0.5)
    assert not result.solved
    assert 20 < result.route[-1][1] <= 55


def test_a_miner_shut_in_is_not_found(build):
    room = {"cave": [*LOW, [[0, 0], [0, 30]]], "miner": FAR}
    assert not solve(build({"a": room}), 1, seconds=0.5).solved


def test_lava_across_the_way_shows_how_far_he_gets(build):
    pool = {"kind": "lava", "x": 40, "y": 8, "width": 32}
    room = {"cave": LOW, "miner": FAR, "walls": [wall(-70)], "fixtures": [pool]}
    result = solve(build({"a": room}), 1, seconds=2)
    assert not result.solved
    assert 0 < result.route[-1][1] < 24
