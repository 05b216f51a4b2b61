import pytest

from hero_tools.caves.sweep import parse_grid
from hero_tools.errors import UsageError


@pytest.mark.parametrize(
    ("axis", "values"),
    [
        ("0.5:1.1:0.25,2", "0.5 0.75 1 2"),
        ("1:0:-1/2", "1 0.5 0"),
        ("92/256:94/256:1/256", "0.359375 0.36328125 0.3671875"),
        ("0:2:2/3", "0 0.66666667 1.33333333 2"),
    ],
)
def test_a_range_takes_numbers_as_a_tuning_value_does(axis, values):
    assert parse_grid([f"gravity={axis}"]) == {"gravity": values.split()}


@pytest.mark.parametrize("axis", ["0:1:1/0", "0:1:1/", "1:0:1", "0:inf:1", "0:7:1e-9", "1:2"])
def test_a_range_that_never_gets_there_is_refused(axis):
    with pytest.raises(UsageError, match="FIRST:LAST:STEP"):
        parse_grid([f"gravity={axis}"])


def test_an_aim_ranks_the_grid_by_all_of_its_figures(run_hero, small):
    aims = "--aim", "walk_time=3", "--aim", "Fly_Time = 2.4"
    points = run_hero("sweep", "walk_speed=0,1,1.5,2", "air_speed=1:3:1", *aims, "--json").json
    nearest, *_, furthest = points["points"]
    assert nearest["settings"] == {"walk_speed": "1.5", "air_speed": "2"}
    assert nearest["miss"] == pytest.approx((3.2 - 3) / 3 / 2**0.5)
    assert (furthest["settings"]["walk_speed"], furthest["miss"]) == ("0", None)


def test_an_aim_with_no_grid_finds_each_value_that_meets_it(run_hero, small):
    points = run_hero("sweep", "--aim", "escape=60", "--json").json["points"]
    settings = [point["settings"] for point in points]
    assert (settings[1:], [point["miss"] for point in points]) == (
        [{"fuse_frames": "30"}, {}],
        [0, 0, 1],
    )
    assert float(settings[0]["walk_speed"]) == 1
