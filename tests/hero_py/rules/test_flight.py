"""Speeds, fuel and collision."""

import pytest

FLOOR = [[-120, 0], [120, 0]]
ROTOR = {"spin_up_frames": 2, "hover_frames": 3}


def test_gravity_adds_one_a_frame_up_to_four(play):
    assert play("6 idle", start=(0, 80)).column("player.y") == [79, 77, 74, 70, 66, 62]


def test_thrust_gains_two_a_frame_up_to_three_and_costs_fuel(play):
    run = play("4 up, 2 idle")
    assert run.column("player.y") == [13, 16, 19, 22, 24, 25]
    assert run.column("player.fuel") == [254, 253, 252, 251, 251, 251]


def test_classic_flies_as_the_c_version_was_measured_to(play):
    heights = [y - 11 for y in play("6 up, 10 idle").column("player.y")]
    assert heights == [2, 5, 8, 11, 14, 17, 19, 20, 20, 19, 17, 14, 10, 6, 2, 0]


def test_with_no_climb_speed_he_climbs_as_fast_as_he_falls(play):
    run = play("4 up", tuning={"climb_speed": 0, "terminal_velocity": 5})
    assert run.column("player.y") == [13, 17, 22, 27]


def test_the_rotor_burns_fuel_while_it_spins_up_and_lifts_him_only_then(play):
    run = play("1 idle, 3 up, 1 idle, 5 up", tuning={"spin_up_frames": 3})
    assert run.column("player.y") == [11] * 8 + [13, 16]
    assert run[-1]["player.fuel"] == 255 - 8


def test_spinning_up_slows_a_fall_until_he_is_still(play):
    run = play("3 idle, 5 up", start=(0, 80), tuning={"spin_up_frames": 4})
    assert run.column("player.vy") == [-1, -2, -3, -1, 0, 0, 0, 2]


def test_after_up_is_let_go_a_climb_slows_and_he_hovers_for_nothing(play):
    run = play("2 up, 7 idle", start=(0, 50), tuning={"hover_frames": 5})
    assert run.column("player.vy") == [2, 3, 2, 1, 0, 0, 0, -1, -2]
    assert run[-1]["player.fuel"] == 253


def test_he_does_not_hover_on_an_empty_tank(play):
    run = play("6 up", start=(0, 50), tuning={**ROTOR, "start_fuel": 1})
    assert run.column("player.vy") == [0, 0, 0, 0, -1, -2]


@pytest.mark.parametrize("preset", ["normal", "gentle"])
@pytest.mark.parametrize("tap", [4, 5])
def test_taps_of_80_to_100_ms_hold_his_height(play, preset, tap):
    run = play(", ".join([f"{tap} up, 12 idle"] * 6), start=(0, 50), preset=preset)
    assert set(run.column("player.y")) == {50}


def test_an_empty_tank_only_stops_the_thrust(play):
    run = play("6 up, 30 up", tuning={"start_fuel": 2})
    assert run.column("player.y")[:6] == [13, 16, 18, 19, 19, 18]
    assert (run[-1]["player.y"], run[-1]["player.fuel"], run[-1]["mode"]) == (11, 0, "playing")


def test_the_last_drop_still_gives_thrust(play):
    run = play("2 up", tuning={"start_fuel": 1, "fuel_drain": 2.5})
    assert run.column("player.y") == [13, 14]
    assert run.column("player.fuel") == [0, 0]


def test_he_walks_at_two_with_no_inertia(play):
    run = play("1 idle, 2 right, 1 idle, 3 left, 1 left right")
    assert run.column("player.x") == [0, 2, 4, 4, 2, 0, -2, -2]
    assert run.column("player.facing_left") == [0, 0, 0, 0, 1, 1, 1, 1]


def test_he_flies_at_three(play):
    assert play("2 right, 1 idle", start=(0, 80)).column("player.x") == [3, 6, 6]


def test_fractions_add_up_and_traces_show_the_floor(play):
    run = play("4 left", start=(0, 80), tuning={"gravity": 0.25, "air_speed": 0.5})
    assert run.column("player.x") == [-1, -1, -2, -2]
    assert run.column("player.y") == [79, 79, 78, 77]  # 79.75, 79.25, 78.5, 77.5


def test_gentle_flies_the_path_of_normal_more_slowly(play):
    normal = play("20 up right", start=(-100, 40), preset="normal")[-1]
    gentle = play("25 up right", start=(-100, 40), preset="gentle")[-1]
    for key in ("player.x", "player.y", "player.fuel"):
        assert gentle[key] == pytest.approx(normal[key], abs=2)


def test_a_floor_stops_his_fall(play):
    run = play("5 idle", start=(0, 20))
    assert run.column("player.y") == [19, 17, 14, 11, 11]
    assert run.column("player.on_ground") == [0, 0, 0, 1, 1]
    assert run[4]["player.vy"] == 0


def test_a_ceiling_takes_his_speed(play):
    run = play("4 up, 2 idle", cave=[FLOOR, [[-50, 30], [50, 30]]])
    assert run.column("player.y") == [13, 16, 19, 19, 18, 16]
    assert run.column("player.on_ground") == [0] * 6


@pytest.mark.parametrize(("way", "stop"), [("right", 16), ("left", -16)])
def test_a_wall_stops_him_touching_it_on_a_whole_unit(play, way, stop):
    cave = [[[-21, 50], [-21, 0], [21, 0], [21, 50]]]
    last = play(f"20 {way}", cave=cave, tuning={"walk_speed": 1.75})[-1]
    assert (last["player.x"], last["player.x.fraction"]) == (stop, 0)


def test_x_is_resolved_before_y(play):
    # His right side is at 5 and his feet at 30. He moves over the ledge first, and so lands on it.
    run = play("1 right", start=(0, 41), cave=[FLOOR, [[6, 30], [60, 30]]])
    assert (run[1]["player.x"], run[1]["player.y"], run[1]["player.on_ground"]) == (3, 41, 1)


def test_top_speed_does_not_pass_through_a_line(play):
    fast = dict.fromkeys(("gravity", "terminal_velocity", "air_speed", "walk_speed"), 7)
    last = play("30 right", start=(0, 80), tuning=fast, cave=[FLOOR, [[50, 0], [50, 100]]])[-1]
    assert (last["player.x"], last["player.y"]) == (45, 11)


@pytest.mark.parametrize("height", [-4, -1, 1, 4])
def test_he_walks_steps_of_four_without_leaving_the_ground(play, height):
    run = play("1 idle, 20 right", cave=[[[-120, 0], [20, 0], [20, height], [120, height]]])
    assert (run[-1]["player.x"], run[-1]["player.y"]) == (40, 11 + height)
    assert all(run.column("player.on_ground"))


def test_a_step_of_five_is_a_wall_or_a_drop(play):
    up = play("1 idle, 20 right", cave=[[[-120, 0], [20, 0], [20, 5], [120, 5]]])
    assert (up[-1]["player.x"], up[-1]["player.y"]) == (15, 11)
    down = play("1 idle, 20 right", cave=[[[-120, 0], [20, 0], [20, -5], [120, -5]]])
    assert not all(down.column("player.on_ground"))


def test_of_two_steps_at_one_place_he_takes_the_higher(play):
    cave = [FLOOR, [[20, 1], [120, 1]], [[20, 4], [120, 4]]]
    last = play("1 idle, 20 right", cave=cave)[-1]
    assert (last["player.x"], last["player.y"]) == (40, 15)


def test_a_step_needs_headroom(play):
    cave = [[[-120, 0], [20, 0], [20, 4], [120, 4]], [[-120, 25], [120, 25]]]
    assert play("1 idle, 20 right", cave=cave)[-1]["player.x"] == 15


def test_a_slope_is_walked_up_and_down(play):
    cave = [[[-120, 0], [10, 0], [40, 30], [120, 30]]]
    run = play("1 idle, 30 right, 30 left", cave=cave)
    assert (run[31]["player.x"], run[31]["player.y"]) == (60, 41)
    assert (run[-1]["player.x"], run[-1]["player.y"]) == (0, 11)
    assert all(run.column("player.on_ground"))


def test_a_steep_line_is_solid_within_four_units(play):
    last = play("40 right", cave=[FLOOR, [[30, 0], [50, 90]]])[-1]
    assert 30 - 4 <= last["player.x"] + 5 <= 30 + 4


def test_decor_is_only_drawn(play):
    run = play("1 idle, 20 right", decor=[[[20, 0], [20, 50]]])
    assert run[-1]["player.x"] == 40
    assert (20, 0, 20, 50) in run.strokes(1, 0x1F)


def test_a_mirrored_outline_collides_and_draws_mirrored(play):
    run = play("1 idle, 20 left, 40 right", cave=[FLOOR, [[20, 0], [20, 50]]], mirror=True)
    assert (run[21]["player.x"], run[-1]["player.x"]) == (-15, 65)
    assert (-20, 0, -20, 50) in run.strokes(1, 0x3F)
