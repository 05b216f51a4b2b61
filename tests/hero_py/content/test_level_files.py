import pytest

from hero_py.content.caves import kinds_of
from hero_py.rules.atlas import NO_EXIT, Wall, Way
from hero_py.rules.hazards import Bat, Miner
from hero_py.ruleset import cave_rules
from hero_tools.caves.space import entry

BAT = "{kind: bat, x: 40, y: 50, vx: 1}"
WALL = "{left: -10, right: 0, bottom: 0, top: 100}"


def test_the_example(read, example):
    file = read(example)
    level = file.level
    top, pit = level.rooms
    assert (file.name, file.room_names) == ("First descent", ("top", "pit"))
    assert (level.name, level.start_room, level.start_x) == ("FIRST DESCENT", 0, -60)
    assert top.walls == (Wall(-10, 0, 0, 100),)
    assert (top.things, pit.things) == ((Bat(40, 50, 1),), (Miner(-80, -54),))
    assert top.exits == (NO_EXIT, NO_EXIT, 1, NO_EXIT)


def test_every_part_has_its_line(read, example):
    extra = "    fixtures:\n      - {kind: lantern, x: 0, y: 0}\n      - {kind: lava, x: 0, y: 0}\n"
    file = read(example + extra)
    assert (file.room_line(1), file.wall_line(0, 0), file.exit_line(0, Way.DOWN)) == (12, 9, 11)
    assert [file.thing_line(1, thing) for thing in range(3)] == [17, 18, 14]


def test_marks_index_the_text(read, example):
    document = read("\ufeff# é 🦇\r\n" + example.replace("\n", "\r\n")).document
    node = document.find("rooms", "TOP", "walls", 0)
    assert document.text[node.start_mark.index : node.end_mark.index] == WALL


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_encodings(project, example, tmp_path, encoding):
    path = tmp_path / "mi nivél.yaml"
    path.write_bytes(f"# é\n{example}".replace("\n", "\r\n").encode(encoding))
    assert project.with_level_file(path).levels[0].level == project.levels[0].level


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x: 40", "x: 040"),
        ("x: 40", "x: 0x28"),
        ("x: 40", "X: '40'"),
        ("x: 40", "x: +40.0"),
        ("kind: bat", "Kind: Bat"),
        ("pit", "on"),
        ("pit", "no"),
        ("pit", "1"),
        ("pit", "null"),
        ("down: pit", "down: PIT"),
        ("x: 40, y: 50", "<<: [{x: 40, vx: 5}, {x: 0, y: 50}]"),
        ("left: -10, right: 0, bottom: 0", "left: -10, right: &zero 0, bottom: *zero"),
        ("    miner", "    walls:\n    mirror: No\n    miner"),
    ],
)
def test_spellings(read, example, old, new):
    assert read(example.replace(old, new)).level == read(example).level


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("format: 1", "format: 2\nlifts: 3", "1: format 2 is newer"),
        ("format: 1\n", "", "1: a level lacks 'format'"),
        ("name:", "nmae:", "2: unknown key 'nmae'; did you mean 'name'?"),
        ("First", "Fírst", "2: the font lacks 'í'"),
        ("First", "F" * 19, "2: 'FFFFFFFFFFFFFFFFFFF descent' has 27 letters"),
        ("First descent", "ß" * 14, "2: 'ßßßßßßßßßßßßßß' has 28 letters"),
        ("First descent", "", "2: name has no value"),
        ("First", "!First", "2: name has a tag"),
        ("First", "Fi\0rst", "2: this is not plain text"),
        ("name: ", "name:\xa0", "2: a no-break space"),
        ("format: ", "format:\xa0", "1: a no-break space"),
        ("y: 11", "y: -95", "3: the player would start with his feet below"),
        ("    walls", "\twalls", "9: a tab"),
        ("[-110, 80]", "[-121, 80]", "7: x must be from -120 to 120, not -121"),
        ("[-110, 80]", "[-110, 8, 0]", "7: a point must be [x, y]"),
        ("left: -10", "left: 10", "9: a wall's left (10) must be less than its right (0)"),
        (WALL, ", ".join([WALL] * 9), "9: walls has 9 items; the most is 8"),
        ("x: 40", "x: 40.5", "10: x must be a whole number"),
        ("x: 40", "x: 1.000", "10: x must be a whole number"),
        ("x: 40", "x: nan", "10: x must be a number"),
        ("x: 40", "x: 40, X: 4", "10: duplicate key 'X'"),
        ("kind: bat", "kind: bta", "10: unknown kind 'bta'; did you mean 'bat'?"),
        ("kind: bat", "kind: lava", "10: 'lava' belongs under 'fixtures'"),
        (BAT, "{kind: spider, x: 0, y: 0, drop: 101}", "10: the spider would go to y = -101"),
        ("down: pit", "down: pitt", "11: unknown room 'pitt'; did you mean 'pit'?"),
        (
            "    miner",
            "    fixtures: [{kind: lava, x: 104, y: 0}]\n    miner",
            "14: the lava would",
        ),
    ],
)
def test_refusals(read, problems, example, old, new, problem):
    (found,) = problems(read, example.replace(old, new))
    assert found.startswith(problem)


def test_problems_come_together(read, problems, example):
    for old, new in ("First", "#"), ("vx: 1", "vx: 9"), ("up: top", "up: x"), ("miner", "minor"):
        example = example.replace(old, new)
    assert [found.split(":")[0] for found in problems(read, example)] == ["2", "10", "14", "15"]


def test_an_unplayable_level_opens(read):
    level = read("format: 1\nname: A\nstart: {room: a, x: 0, y: 0}\nrooms: {a: , b: }").level
    assert [room.things for room in level.rooms] == [(), ()]


@pytest.mark.parametrize("kind", [k for k in kinds_of(cave_rules()).values() if k.place != "miner"])
def test_every_kind_with_its_defaults(read, example, kind):
    room = read(f"{example}    {kind.place}: [{{kind: {kind.name}, x: 1, y: 2}}]").level.rooms[1]
    assert room.things[0] == kind.rule(1, 2)


def test_magma(read, example):
    assert read(example.replace("{left", "{kind: Magma, left")).level.rooms[0].walls[0].magma


def test_lava_may_reach_the_edge_and_no_entry_lies_in_it(project):
    text = """format: 1
name: A
start: {room: a, x: 0, y: 11}
rooms:
  a: {cave: [[[-120, 0], [120, 0]]], exits: {left: b}}
  b:
    cave: [[[-120, 0], [120, 0]]]
    fixtures: [{kind: lava, x: 88, y: 3, width: 64}]
    exits: {right: a}
"""
    x, _ = entry(project.with_level_file("a.yaml", text).levels[0].level, 1)
    assert x + 5 <= 88 - 32
