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
