"""Each fault is one change to a sound level, and must be reported once, on its own line."""

import pytest

from hero_tools.checker import check_level

SOUND = """\
format: 1
name: First descent
start: {room: top, x: -60, y: 11}
rooms:
  top:
    cave:
      - [[-110, 80], [-110, 0], [20, 0], [20, -100]]
      - [[60, -100], [60, 0], [110, 0], [110, 80]]
    walls: [{left: -10, right: 0, bottom: 0, top: 100}]
    enemies: [{kind: bat, x: 40, y: 50, vx: 1}]
    exits: {down: pit}
  pit:
    cave: [[[20, 100], [20, 0], [-100, 0], [-100, -60], [60, -60], [60, 100]]]
    miner: {x: -80, y: -54}
    exits: {up: top}
"""
BAT, END = "{kind: bat, x: 40, y: 50, vx: 1}", "    exits: {up: top}\n"
SHAFT = "[[20, 100], [20, 0], [-100, 0], [-100, -60], [60, -60], [60, 100]]"
ELSEWHERE = "[[-90, 100], [-90, -60], [-50, -60], [-50, 100]]"
SCRAWL = [[x, 70 + x % 20] for x in range(-100, 0, 10)] * 12


@pytest.fixture
def problems(shipped, tmp_path):
    def check(old="", new=""):
        assert old in SOUND
        path = tmp_path / "level.yaml"
        report = check_level(shipped.with_level_file(path, SOUND.replace(old, new, 1)), 1)
        assert all(problem.file == path for problem in report.problems)
        return [(problem.line, problem.cause) for problem in report.problems]

    return check


def in_pit(key, item):
    return END, f"{END}    {key}: [{item}]\n"


@pytest.mark.parametrize(
    "change",
    [
        (),
        ("y: 11", "y: 60"),
        in_pit("enemies", "{kind: snake, x: 20, y: 40, reach: 20}"),
        in_pit("enemies", "{kind: bat, x: 40, y: 60}"),
        in_pit("fixtures", "{kind: gate, x: 40, y: 20, width: 40}"),
        in_pit("walls", "{left: 20, right: 60, bottom: 79, top: 89}"),
    ],
)
def test_a_sound_level_has_no_problem(problems, change):
    assert problems(*change) == []


@pytest.mark.parametrize(
    ("change", "line", "words"),
    [
        ((END, ""), 11, "'pit' needs the exit `up: top`, but has none"),
        (("[[20, 100], [20, 0]", "[[21, 100], [21, 0]"), 11, "'pit' is open from x = 21 to 60"),
        (("[[20, 100], [20, 0]", "[[10, 100], [10, 0]"), 15, "'top' is open from x = 20 to 60"),
        (in_pit("walls", "{left: 20, right: 60, bottom: 80, top: 90}"), 16, "into this wall"),
        ((END, f"{END}  attic: {{}}\n"), 16, "'attic' cannot be reached: no exit leads to it"),
        (("    miner: {x: -80, y: -54}\n", ""), 4, "no miner"),
        (("x: -80, y: -54", "x: -80, y: 40"), 14, "the miner cannot be reached"),
        (("x: -80, y: -54", "x: -80, y: -55"), 14, "overlaps the rock at y = -60"),
        (("y: 11", "y: 10"), 3, "the start is inside a solid"),
        (("x: -60", "x: -14"), 3, "overlaps the wall from x = -10 to 0"),
        ((BAT, "{kind: bat, x: 4, y: 50}"), 10, "the bat is inside a solid"),
        ((BAT, "{kind: bat, x: -60, y: -50}"), 10, "the bat is inside the rock"),
        ((BAT, "{kind: moth, x: 80, y: 12}"), 10, "the moth is inside a solid"),
        ((BAT, "{kind: spider, x: 80, y: 60, drop: 70}"), 10, "the spider is inside a solid"),
        ((BAT, "{kind: bat, x: -60, y: 11}"), 10, "death on entering 'top' at the start"),
        (in_pit("enemies", "{kind: bat, x: 54, y: 92}"), 16, "entering 'pit' from 'top' at x = "),
        (in_pit("fixtures", "{kind: gate, x: 40, y: 90, width: 40}"), 16, "escape the gate"),
        (("    walls:", f"    decor: [{SCRAWL}]\n    walls:"), 5, "too slow to draw"),
    ],
)
def test_a_fault_is_found_on_its_line(problems, change, line, words):
    ((found, cause),) = problems(*change)
    assert found == line
    assert words in cause


@pytest.mark.parametrize(
    ("cave", "opening"),
    [
        (ELSEWHERE, "from x = -90 to -50"),
        (
            "[[-40, 100], [-40, -60], [100, -60], [100, 100]],"
            " [[0, 100], [0, 0], [70, 0], [70, 100]]",
            "from x = -40 to 0 and from x = 70 to 100",
        ),
        ("[[-100, 0], [-100, -60], [60, -60], [60, 0], [-100, 0]]", "nowhere along that edge"),
    ],
)
def test_rock_is_never_given_as_the_other_rooms_opening(problems, cave, opening):
    cause = f"leads into rock: it is open from x = 20 to 60, but 'pit' is open {opening}"
    assert problems(SHAFT, cave)[0] == (11, f"the exit down from 'top' {cause}")


def test_a_shaft_too_narrow_for_the_player_cuts_off_all_beyond(problems):
    found = problems("[20, 0], [20, -100]", "[51, 0], [51, -100]")
    assert [line for line, _ in found] == [11, 12, 14]
    assert "'pit' cannot be reached" in found[1][1]


@pytest.mark.parametrize(("one", "other"), [("top", "pit"), ("pit", "top")])
def test_exits_that_the_rock_closes_are_reported_once(problems, one, other):
    exits = {"top": "{down: pit}", "pit": "{up: top}"}
    text = SOUND.replace(exits[one], f"{exits[one][:-1]}, left: {other}}}")
    text = text.replace(exits[other], f"{exits[other][:-1]}, right: {one}}}")
    ((_, cause),) = problems(SOUND, text.replace(", 80]", ", 100]"))
    assert "cannot get to that edge" in cause
