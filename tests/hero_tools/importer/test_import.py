"""`hero import`, on a small project of our own in the C version's format."""

import json
import random
from itertools import pairwise
from pathlib import Path

import pytest

from hero_py import Control, Game, Mode
from hero_py.content import load_project
from hero_py.rules.hazards import Bat, Lava, Miner, Snake, Spider

MINE = Path(__file__).with_name("mine.json")


@pytest.fixture
def source():
    return json.loads(MINE.read_text())


@pytest.fixture
def imported(run_hero, source):
    """Import `source` as it now stands. Gives the project, and the changes as one text."""

    def run(folder="mine"):
        Path("mine.json").write_text(json.dumps(source, indent=1))
        result = run_hero("import", "mine.json", folder, "--json")
        assert result.status == 0, result.err
        return load_project(folder), "\n".join(result.json["changes"])

    return run


def room(source, level, number):
    return source["levels"][level - 1]["rooms"][number - 1]


def play(project, level, *runs, entry=None):
    game = Game(project.content())
    game.start(level, entry)
    for frames, controls in runs:
        for _ in range(frames):
            if game.state.mode == Mode.PLAYING:
                game.step(controls)
    return game.state


def test_it_is_a_project_that_can_be_solved_checked_and_built(run_hero):
    result = run_hero("import", MINE, "mine", "--json")
    assert [result.json[key] for key in ("levels", "rooms", "outlines")] == [2, 5, 4]
    assert list(load_project("mine").presets) == ["classic"]
    for command in ["solve", "--save"], ["check"]:
        result = run_hero(*command, "--project", "mine")
        assert result.status == 0, result


def test_touching_blocks_are_one_line_and_a_shaft_reaches_the_edge(imported):
    level = imported()[0].levels[0]
    left = [(40, -100), (40, -10), (-110, -10), (-110, 20), (-60, 20), (-60, 50)]
    right = [(-20, 50), (-20, 20), (110, 20), (110, -10), (72, -10), (72, -100)]
    assert level.rooms[0].cave == ((*left, *right),)
    assert level.rooms[1].cave == (
        ((-120, -10), (110, -10), (110, 20), (72, 20), (72, 100)),
        ((-120, 20), (40, 20), (40, 100)),
    )


def test_things_keep_their_places(imported):
    level = imported()[0].levels[0].level
    first, second, third = level.rooms
    wall = first.walls[0]
    assert (level.name, level.start_x, level.start_y) == ("OLD MINE", -40, 30)
    assert (wall.left, wall.right, wall.bottom, wall.top) == (4, 12, -10, 20)
    assert second.things == (Snake(84, -6, 24),)
    assert third.things == (
        Spider(56, -12, 20),
        Bat(-30, 14, -2),
        Lava(56, -49, 32),
        Miner(-80, -4),
    )


def test_the_ceiling_and_the_lava_are_where_the_c_version_has_them(imported, source):
    room(source, 1, 3)["enemies"] = []
    project, _ = imported()
    assert play(project, 1, (20, Control.UP)).player.y >> 8 == 50 - 11
    assert play(project, 1, (1, 0), entry=(2, 56, -34)).mode == Mode.PLAYING
    assert play(project, 1, (1, 0), entry=(2, 56, -35)).mode == Mode.DYING


def test_sprites_are_scaled_and_keep_their_boxes(imported):
    project, changes = imported()
    content = project.content()
    standing, bat = content.sprites.standing, content.looks[Bat]
    assert (standing.half_width, standing.half_height) == (5, 11)
    assert (bat.half_width, bat.half_height, len(bat.frames)) == (6, 5, 2)
    assert bat.frames[0].paths[0][2] == pytest.approx((8 * 106 / 127, 7 * 106 / 127), abs=1 / 32)
    assert "'dynamite' was left out: dynamite could leave the screen" in changes
    assert "'lamp' was left out" in changes


def test_what_was_changed_is_listed_with_its_place(imported, source):
    source["levels"][1]["name"] = "Très ~ profond \U0001f987"
    source["levels"][1]["weather"] = "rain"
    room(source, 1, 1)["walls"] += [{"x": 90, "y": 5, "w": 20, "h": 15, "destroyable": False}]
    room(source, 1, 2)["enemies"] = [{"type": "bat", "x": -127, "y": 5, "vx": 9}] * 4
    room(source, 1, 3)["exit_left"] = 2
    room(source, 1, 1)["exit_right"] = 2
    project, changes = imported()
    assert (90, 20) in project.levels[0].rooms[0].cave[0]
    assert project.levels[0].level.rooms[1].things == (Bat(-120, 5, 7),) * 3
    for told in [
        "became part of the rock: level 1 room 1.",
        "holds 3 enemies, so the rest were left out: level 1 room 2.",
        "A bat was slowed to 7: level 1 room 2.",
        "A bat was moved inside the room's edge: level 1 room 2.",
        "An exit_left is blocked by rock, here or in the next room: level 1 room 3.",
        "An exit_right was added, as the way back: level 1 room 2.",
        "whose way back leads to another room: level 1 room 1.",
        "from (-40, 44) to (-40, 39), clear of the rock and the room's edges: level 2.",
        "no gap in it was left out: level 2 room 2.",
        "our font and screen can show: level 2.",
        "'weather' is not known",
        "bg_image",
    ]:
        assert told in changes


def test_a_shaft_narrows_to_fit_the_next_room(imported, source):
    source["row_types"].append({"cave_lines": [[[-125, 0], [50, 0], [50, 30], [-125, 30]]]})
    room(source, 2, 2)["rows"][0] = 6
    project, changes = imported()
    ends = [
        {x for line in each.cave for x, y in line if abs(y) == 100}
        for each in project.levels[1].rooms
    ]
    assert ends == [{50, 72}, {50, 72}]
    assert (
        "An exit_bottom was narrowed to where the next room is open too: level 2 room 1" in changes
    )


def test_lines_that_enclose_nothing_still_bear_the_player_and_wall_his_shaft(imported, source):
    source["row_types"][2]["cave_lines"] = [
        [[-125, 30], [40, 30], [40, 0]],
        [[125, 30], [72, 30], [72, 0]],
    ]
    room(source, 2, 2)["rows"][0] = 1
    project, _ = imported()
    assert play(project, 2, (40, 0)).player.y >> 8 == 1
    state = play(project, 2, (15, Control.LEFT), entry=(0, 56, -30))
    assert (state.player.x >> 8, state.player.y >> 8 < -60) == (45, True)


def any_room(rng, row_types):
    exits = {f"exit_{way}": rng.choice([None, 1, 2, 3]) for way in ("left", "top", "bottom")}
    return {"rows": rng.choices(range(row_types), k=3), "has_lava": True, **exits}


def test_any_rows_import_and_blocks_leave_no_line_in_the_rock(imported, source, effort):
    for seed in range(2 * effort):
        rng = random.Random(seed)
        spans = [[sorted(rng.sample(range(-125, 126, 5), 2)) for _ in range(2)] for _ in range(8)]
        blocks = [[[[a, 0], [b, 0], [b, 30], [a, 30], [a, 0]] for a, b in row] for row in spans]
        scribbles = [
            [[[rng.randint(-128, 127), rng.randint(0, 30)] for _ in range(n)] for n in range(6)]
            for _ in range(4)
        ]
        source["row_types"] = [{"cave_lines": lines} for lines in blocks + scribbles]
        source["levels"] = [{"rooms": [any_room(rng, n) for _ in range(8)]} for n in (8, 12)]
        project, _ = imported(f"random-{seed}")
        for given, made in zip(source["levels"][0]["rooms"], project.levels[0].rooms, strict=True):

            def rock(x, y, rows=given["rows"], spans=spans):
                return any(a < x < b for a, b in spans[rows[int((50 - y) // 30)]])

            for (x0, y0), (x1, y1) in (pair for line in made.cave for pair in pairwise(line)):
                x, y = (x0 + x1) / 2 + 0.1, (y0 + y1) / 2 + 0.1
                if -39 < y < 49 and abs(x) < 119:
                    across = (x - 0.2, y) if x0 == x1 else (x, y - 0.2)
                    assert rock(x, y) != rock(*across)


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("rows", [0, 1, 99], "there is no row type 99"),
        ("rows", [0, 1], "rows needs 3 or more"),
        ("rows", None, "the room lacks 'rows'"),
        ("exit_left", 7, "exit_left leads to room 7, and there is none"),
        ("miner", {"x": "far", "y": 0}, "x must be a number, not 'far'"),
        ("enemies", [{"type": "bats", "x": 0, "y": 0}], "unknown type 'bats'; did you mean 'bat'?"),
        ("walls", {"x": 0}, "walls must be a list"),
        ("walls", [{"x": 0, "y": 0, "w": -4, "h": 9}], "w must be from 1 to 255"),
    ],
)
def test_damage_is_named_by_level_and_room_and_nothing_is_written(
    run_hero, source, key, value, said
):
    room(source, 2, 2)[key] = value
    Path("bad.json").write_text(json.dumps(source))
    result = run_hero("import", "bad.json", "mine")
    assert (result.status, Path("mine").exists()) == (2, False)
    assert result.err.startswith(f"bad.json:1: level 2, room 2: {said}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MINE.read_text()[:900], "bad JSON"),
        ("", "the file is empty"),
        ("format: 1\n", "not a project of the C version"),
        ('{"levels": [], "row_types": []}', "there must be 1 to 99 levels, not 0"),
        ('{"levels": ' + "[" * 5000, "nesting"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_project_is_refused(run_hero, text, said):
    Path("bad.json").write_text(text)
    result = run_hero("import", "bad.json", "mine")
    assert (result.status, said in result.err) == (2, True), result.err


def test_a_file_as_people_save_it_gives_the_same(run_hero, source):
    text = (
        json.dumps(source, indent="\t").replace('"x": -40', '"X": "-40"').replace('"bat"', '"Bat"')
    )
    Path("saved.json").write_text(text, "utf-8-sig", newline="\r\n")
    run_hero("import", "saved.json", "saved")
    run_hero("import", MINE, "clean")
    saved, clean = ({p.name: p.read_bytes() for p in Path(f).iterdir()} for f in ("saved", "clean"))
    assert saved == clean


def test_only_a_new_or_empty_folder_is_written(run_hero):
    Path("taken").mkdir()
    Path("taken/notes.txt").write_text("mine")
    for place in "taken", "taken/notes.txt":
        assert run_hero("import", MINE, place).status == 2
    assert [(p.name, p.read_text()) for p in Path("taken").iterdir()] == [("notes.txt", "mine")]
    Path("empty").mkdir()
    assert run_hero("import", MINE, "empty").status == 0
