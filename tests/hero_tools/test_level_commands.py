"""`hero check`, `hero solve` and `hero sweep`, as a designer uses them."""

import csv
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from hero_py.content import load_script

CLASSIC, GENTLE = "solutions/trial.classic.yaml", "solutions/trial.gentle.yaml"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """Workers have tests of their own, and take long to start."""
    monkeypatch.setattr("hero_tools.workers.cores", lambda: 1)


def test_the_shipped_game_is_sound_and_solved(run_hero):
    result = run_hero("check", "--json")
    assert result.json["problems"] == []
    assert all(level["solved"] for level in result.json["levels"])
    assert result.status == 0


def test_a_level_with_no_solution_is_unsolved_but_no_problem(run_hero, small):
    result = run_hero("check", "--json")
    (level,) = result.json["levels"]
    assert (result.status, level["rooms"], level["solved"]) == (0, 2, False)
    assert list(level["cycles"]) == ["porch", "den"]


def test_a_problem_names_file_and_line(run_hero, small, rewrite):
    rewrite(small / "trial.yaml", "y: 6}", "y: 2}")
    result = run_hero("check")
    assert result.status == 1
    assert "trial.yaml:11: the miner is inside a solid" in result.out


def test_a_printed_solution_plays_to_the_rescue(run_hero, small):
    (small / "found.yaml").write_text(run_hero("solve", "1", "--preset", "gentle").out)
    assert '"mode": "rescued"' in run_hero("trace", "found.yaml").out.replace('":"', '": "')
    assert not (small / "solutions").exists()


def test_saving_replaces_only_what_a_new_tuning_broke(run_hero, small, rewrite):
    assert run_hero("solve", "--save").status == 0
    assert run_hero("check", "--json").json["levels"][0]["solved"]
    rewrite(small / GENTLE, "inputs:", "inputs:  # mine")
    rewrite(small / "tuning.yaml", "walk_speed: 2", "walk_speed: 1.5")

    broken = run_hero("check")
    assert broken.status == 1
    assert "trial.classic.yaml:5: the solution no longer works: it ends on frame" in broken.out
    assert run_hero("solve", "--save", "--json").json["solved"]
    assert run_hero("check").status == 0
    assert "# mine" in (small / GENTLE).read_text()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("level: 1", "level: 2", "names another level"),
        ("preset: classic", "preset: gentle", "names another preset"),
        ("inputs:", "room: den\ninputs:", "of its own"),
        ("inputs:", "inputs:\n  - set walk_speed=7", "of its own"),
        ("inputs:", "inputs:\n  - 60 quit", "the player dies on frame 50, in 'porch'"),
    ],
)
def test_a_spoilt_solution_is_reported_and_mended(run_hero, small, rewrite, old, new, words):
    run_hero("solve", "--save", "--preset", "classic")
    rewrite(small / CLASSIC, old, new)
    assert words in run_hero("check").out
    run_hero("solve", "--save", "--preset", "classic")
    assert run_hero("check").status == 0


def test_a_level_from_elsewhere_keeps_its_solutions_beside_it(run_hero, small):
    (small / "drafts").mkdir()
    (small / "drafts/new.yaml").write_text((small / "trial.yaml").read_text())
    assert run_hero("solve", "drafts/new.yaml", "--save").status == 0
    script = load_script(small / "drafts/solutions/new.gentle.yaml")
    assert script.level.resolve() == small / "drafts/new.yaml"
    assert run_hero("check", "drafts/new.yaml", "--json").json["levels"][0]["solved"]


def test_the_shipped_project_is_not_written_unasked(run_hero, monkeypatch):
    monkeypatch.setattr("hero_tools.checker.solutions.reserve", lambda tuning: 1 << 16)
    monkeypatch.setattr("hero_tools.saving.save", pytest.fail)
    result = run_hero("solve", "1", "--save")
    assert result.status == 2
    assert "hero init" in result.err


def test_a_failed_search_says_how_far_it_got(run_hero, small, rewrite):
    magma = "walls: [{kind: magma, left: -100, right: -90, bottom: 0, top: 70}]"
    rewrite(small / "trial.yaml", "    miner:", f"    {magma}\n    miner:")
    result = run_hero("solve", "--set", "start_dynamite=0", "--time-limit", "0.5")
    assert (result.status, result.out) == (1, "")
    assert "not found; the search got" in result.err
    assert "to 'den' at x = -1" in result.err


def test_a_map_keeps_names_as_text(run_hero, small):
    name = "<script>&"
    level = small / "trial.yaml"
    level.write_text(level.read_text().replace("den", f'"{name}"'))
    assert run_hero("check", "--map", "map.svg").status == 0
    texts = [text.text for text in ElementTree.parse(small / "map.svg").iter(f"{SVG}text")]
    assert {"1. Trial", "porch", name} <= set(texts)


def test_a_map_lays_rooms_by_their_exits_and_shades_the_rock(run_hero, small):
    run_hero("check", "--map", "map.png")
    with Image.open(small / "map.png") as image:
        assert image.size == (2 * (480 + 40), 2 * (200 + 74))

        def light(x, y):
            return sum(image.getpixel((2 * (140 + x), 2 * (154 - y))))

        assert light(0, 30) == light(240, 30) < light(0, -50) == light(340, 30)


def test_a_map_shows_where_players_died(run_hero, small):
    (small / "runs").mkdir()
    (small / "walk.yaml").rename(small / "runs/walk.yaml")
    (small / "runs/lost.yaml").write_text("format: 1\nlevel: 1\ninputs: [9 right, 200 quit]\n")
    (small / "runs/._lost.yaml").write_bytes(b"\0\5")
    run_hero("check", "--map", "map.svg", "--recordings", "runs")
    drawn = (small / "map.svg").read_text()
    assert "2 recordings, 2 deaths, 1 rescue" in drawn
    assert drawn.count('stroke="#ff3355"') == 2


def test_a_sweep_gives_table_csv_and_heat_map(run_hero, small):
    result = run_hero(
        *("sweep", "walk_speed=1:2:0.5", "thrust=1,3", "--csv", "g.csv", "--plot", "g.svg"),
        *("--solve", "1"),
    )
    assert len(result.out.splitlines()) == 2 + 6
    rows = list(csv.DictReader((small / "g.csv").read_text().splitlines()))
    assert [row["walk_time"] for row in rows[::2]] == ["4.8", "3.2", "2.4"]
    assert [bool(row["climb_time"]) for row in rows[:2]] == [False, True]
    assert {row["level 1. Trial"] for row in rows} == {"solved"}
    assert "Levels solved" in (small / "g.svg").read_text()


def test_a_heat_map_without_matplotlib_says_how_to_get_it(run_hero, small, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    result = run_hero("sweep", "thrust=2,3", "--plot", "g.png")
    assert (result.status, result.out) == (2, "")
    assert "[plots]" in result.err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("check 2", "there is no level 2"),
        ("check 0", "there is no level 0"),
        ("check 3-1", "backward"),
        ("check lost.yaml", "lost.yaml: cannot read it"),
        ("check --map map.gif", ".png or .svg"),
        ("check --recordings .", "needs --map"),
        ("check --preset wild", "unknown preset"),
        ("solve --save --set gravity=2", "tuning.yaml"),
        ("sweep gravity", "an axis is like"),
        ("sweep gravty=1", "did you mean 'gravity'"),
        ("sweep gravity=1:9:1", "gravity"),
        ("sweep gravity=1:2:0", "FIRST:LAST:STEP"),
        ("sweep gravity=2:1:1", "FIRST:LAST:STEP"),
        ("sweep gravity=nan:1:1", "FIRST:LAST:STEP"),
        ("sweep gravity=1 gravity=2", "twice"),
        ("sweep", "a grid or an --aim"),
        ("sweep --aim hover_tim=15", "did you mean 'hover_time'"),
        ("sweep --aim hover_time=long", "must be a number"),
        ("sweep --aim hover_time=15 --plot a.png", "needs a grid"),
        ("sweep start_fuel=1:200:1 fuse_frames=1:200:1", "40,000 points"),
    ],
)
def test_bad_requests_are_refused(run_hero, small, command, words):
    result = run_hero(*command.split())
    assert result.status == 2
    assert words in result.err


def test_saving_joins_the_solutions_and_renews_the_whole_game(run_hero, small, rewrite):
    whole = small / "solutions/whole-game.yaml"
    run_hero("solve", "--save", "--preset", "gentle")
    assert not whole.exists()
    for old, new in ("x: -40, y: 6", "x: -40, y: 6"), ("x: -40, y: 6", "x: 60, y: 6"):
        rewrite(small / "trial.yaml", old, new)
        assert "whole-game.yaml now plays" in run_hero("solve", "trial.yaml", "--save").err
        assert '"ending"' in run_hero("trace", whole).out.splitlines()[-1]
    assert "whole-game" not in run_hero("solve", "--save").err


def test_a_result_takes_the_progress_bars_line(run_hero, small, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    erase_line = "\x1b[2K"
    assert f"{erase_line}1. Trial (classic): solved" in run_hero("solve").err


def test_a_level_put_in_front_costs_no_solution(run_hero, small, rewrite):
    mine = small / "solutions/trial.classic.yaml"
    mine.parent.mkdir()
    mine.write_text(text := "# My own run.\n" + (small / "walk.yaml").read_text())
    run_hero("solve", "--save")
    (small / "first.yaml").write_text((small / "trial.yaml").read_text())
    rewrite(small / "game.yaml", "[trial.yaml]", "[first.yaml, trial.yaml]")
    assert "--save` renumbers it" in run_hero("check").out
    assert run_hero("solve", "--save").status == 0
    assert mine.read_text() == text.replace("level: 1", "level: 2")
    assert run_hero("check").status == 0


def test_the_whole_game_must_reach_the_ending(run_hero, small):
    run_hero("solve", "--save")
    (small / "solutions/whole-game.yaml").write_text("format: 1\ninputs: [5 idle]\n")
    result = run_hero("check")
    assert result.status == 1
    assert "whole-game.yaml:1: it no longer reaches the ending" in result.out
