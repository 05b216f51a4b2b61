"""Golden traces: ours hold, and a failure says what changed."""

import subprocess
import sys
from pathlib import Path

import pytest

from hero_py.rules import player, score
from hero_tools import golden
from hero_tools.selection import open_script

GOLDEN = Path(__file__).parents[1] / "golden"


@pytest.mark.parametrize("script", sorted(GOLDEN.glob("*.yaml")), ids=lambda path: path.stem)
def test_our_golden_traces_hold(hero, script):
    hero.check_golden(script)


@pytest.fixture
def recorded(run_hero, small):
    (small / "golden").mkdir()
    (small / "walk.yaml").rename(small / "golden/walk.yaml")
    assert run_hero("golden", "update").status == 0
    return small / "golden/walk.trace"


def failure(run_hero, trace, *options):
    before = trace.read_bytes()
    result = run_hero("golden", "check", "--json", *options)
    assert (result.status, trace.read_bytes()) == (1, before)
    [found] = result.json["failures"]
    return found


def test_a_trace_is_a_short_line_a_frame_and_holds(run_hero, recorded):
    assert run_hero("golden", "check").status == 0
    assert len(recorded.read_bytes()) < 155 * 120


def test_a_trace_holds_as_windows_saves_it(run_hero, recorded):
    recorded.write_bytes(b"\xef\xbb\xbf" + recorded.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert run_hero("golden", "check").status == 0


def test_a_change_of_tuning_is_named(run_hero, recorded):
    found = failure(run_hero, recorded, "--set", "thrust=2.5")
    assert (found["frame"], found["cause"]) == (11, "the tuning changed (thrust from 3 to 2.5)")
    assert found["fields"]["player.y"] == ["13", "12.5"]


def test_a_change_of_preset_is_named_without_all_its_values(run_hero, recorded):
    found = failure(run_hero, recorded, "--preset", "gentle")
    assert found["cause"] == "the tuning changed (preset from classic to gentle)"


def test_a_change_of_level_is_named_with_its_room(run_hero, recorded, small, rewrite):
    rewrite(small / "trial.yaml", "[80, 0], [80, 70]", "[81, 0], [81, 70]")
    found = failure(run_hero, recorded)
    assert (found["cause"], list(found["fields"])) == ("level 1 changed in room den", ["picture"])


def test_a_change_of_rules_is_named(run_hero, recorded, monkeypatch):
    monkeypatch.setattr(score, "MINER_POINTS", 2000)
    found = failure(run_hero, recorded)
    assert found["cause"].startswith("the rules changed")
    assert found["fields"]["score"] == ["1552", "2552"]


def test_tuning_that_is_innocent_does_not_take_the_blame(run_hero, recorded, monkeypatch):
    monkeypatch.setattr(score, "MINER_POINTS", 2000)
    found = failure(run_hero, recorded, "--set", "fuse_frames=10")
    assert found["cause"].startswith("the rules changed")


def test_a_trace_outlives_a_change_that_only_saves_work(recorded, monkeypatch):
    playback = open_script(recorded.with_suffix(".yaml"), None, None, None)
    before = recorded.read_bytes()
    monkeypatch.setattr(player, "LOOK_AHEAD", 20)
    golden.update(playback)
    assert recorded.read_bytes() == before


def test_a_change_of_sound_is_named(run_hero, recorded, small, rewrite):
    rewrite(small / "sounds.yaml", "tone: 900", "tone: 901")
    assert failure(run_hero, recorded)["cause"] == "the sounds changed"


@pytest.mark.parametrize("frames", ["129", "131"])
def test_a_script_of_another_length_fails(run_hero, recorded, rewrite, frames):
    rewrite(recorded.with_suffix(".yaml"), "130", frames)
    assert failure(run_hero, recorded)["cause"] == "the script changed"


def test_a_change_that_play_never_meets_is_no_failure(run_hero, recorded):
    assert run_hero("golden", "check", "--set", "fuse_frames=10").status == 0


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format 1", "format 2", "walk.trace:1: "),
        ("\n3 ", "\n4 ", "walk.trace:5: "),
        ("end\n", "", "cut short"),
    ],
)
def test_a_damaged_trace_is_bad_input(run_hero, recorded, rewrite, old, new, complaint):
    rewrite(recorded, old, new)
    result = run_hero("golden", "check")
    assert (result.status, complaint in result.err) == (2, True)


def test_a_missing_trace_is_not_recorded_by_a_check(run_hero, recorded):
    recorded.unlink()
    assert (run_hero("golden", "check").status, recorded.exists()) == (2, False)


def test_a_users_suite_gets_the_fixture(run_hero, small, rewrite):
    (small / "test_mine.py").write_text(
        "def test_walk(hero):\n"
        "    hero.check_golden('walk.yaml')\n"
        "    hero.check_lockstep('walk.yaml', tuning={'gravity': 0.5})\n"
        "    assert hero.trace('walk.yaml', on='rom')[-1]['mode'] == 'rescued'\n"
    )

    def suite(*options):
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:pytest-qt", *options]
        return subprocess.run(command, capture_output=True, text=True)

    assert suite("--hero-update").returncode == 0
    rewrite(small / "trial.yaml", "vx: 1", "vx: 2")
    assert "level 1 changed in room porch" in suite().stdout
