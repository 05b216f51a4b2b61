import random
from dataclasses import replace

import pytest

from hero_py.content import tuned, tuning_keys
from hero_py.ruleset import cave_rules
from hero_tools.caves.figures import measure


@pytest.fixture
def figures(project):
    def figures(**settings):
        texts = {name: str(value) for name, value in settings.items()}
        return measure(project.content(), tuned(project.presets["classic"], texts))

    return figures


def test_the_classic_figures_are_those_worked_out_by_hand(figures):
    assert figures() == {
        "walk_time": 240 / 2 / 50,
        "fly_time": 240 / 3 / 50,
        "climb_time": 67 / 50,  # 2, then 3 a frame
        "fall_time": 52 / 50,  # 1, 2, 3, then 4 a frame
        "hover_time": pytest.approx(255 * 3 / 50, rel=0.01),  # thrust on one frame in three
        "flight_range": pytest.approx(255 * 3 * 3 / 240, rel=0.02),
        "climb_range": pytest.approx(255 * 3 / 200, rel=0.03),
        "braking": 2,
        "escape": 60 * 2,
    }


def test_a_rotor_that_hovers_is_tapped_as_a_person_would(figures):
    hover = figures(spin_up_frames=6, hover_frames=20)["hover_time"]
    assert hover == pytest.approx(255 * (5 + 20) / 5 / 50, rel=0.01)


def test_slow_tunings_are_measured_past_the_end_of_a_trial(figures):
    slow = figures(walk_speed=0.0625, fuel_drain=0.0625)
    assert slow["walk_time"] == pytest.approx(240 * 16 / 50)
    assert slow["hover_time"] == pytest.approx(255 * 16 * 3 / 50, rel=0.01)


def test_what_never_happens_has_no_end_and_what_cannot_be_done_is_nothing(figures):
    assert figures(walk_speed=0)["walk_time"] is None
    assert figures(fuel_drain=0)["hover_time"] is None
    assert figures(gravity=0)["fall_time"] is None
    assert figures(start_fuel=10)["climb_time"] is None
    weak = figures(thrust=0.5)
    assert (weak["hover_time"], weak["climb_range"], weak["climb_time"]) == (0, 0, None)


def test_any_allowed_tuning_can_be_measured(project):
    chance = random.Random(1)
    for _ in range(15):
        values = {
            name: chance.choice([form.allowed[0], form.allowed[-1], chance.choice(form.allowed)])
            for name, form in tuning_keys(cave_rules().tuning).items()
        }
        found = measure(project.content(), replace(project.presets["classic"], **values))
        assert all(value is None or value >= 0 for value in found.values())
