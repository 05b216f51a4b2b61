"""The smaller commands, and the manners that all share."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from hero_tools.cli import app
from hero_tools.filetypes import OWN_FILE
from hero_tools.saving import replacing, save

HERO = [sys.executable, "-m", "hero_tools"]


@pytest.mark.parametrize(
    "command", [each.name or each.callback.__name__ for each in app.registered_commands]
)
def test_help_has_an_example(run_hero, command):
    result = run_hero(command, "--help")
    assert (result.status, f"  hero {command}" in result.out) == (0, True)


def test_version(run_hero):
    assert run_hero("--version").out.startswith("hero 0.")


def test_completion_offers_commands():
    words = {"_HERO_COMPLETE": "complete_bash", "COMP_WORDS": "hero gol", "COMP_CWORD": "1"}
    assert subprocess.check_output(HERO, env=os.environ | words, text=True).split() == ["golden"]


def test_the_game_and_the_command_line_load_nothing_heavy():
    code = "import sys, hero_tools.cli, hero_py; hero_py.Game().step(0); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pygame", "pycparser", "PySide6"} & set(loaded)


def test_a_trace_is_the_same_on_both_sides(run_hero, small):
    python, rom = (run_hero("trace", "walk.yaml", "--on", side).out for side in ("python", "rom"))
    rows = [json.loads(line) for line in python.splitlines()]
    assert python == rom
    assert [row["frame"] for row in rows] == list(range(1, 156))
    assert {key: rows[-1][key] for key in ("mode", "level", "room", "score", "player.fuel")} == {
        "mode": "rescued",
        "level": 1,
        "room": "den",
        "score": 1552,
        "player.fuel": 252,
    }


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("level: 2", "s.yaml:2: there is no level 2"),
        ("level: gone.yaml", "s.yaml:2: there is no file"),
        ("level: 1\nroom: dem", "s.yaml:3: unknown room 'dem'; did you mean 'den'?"),
        ("preset: gentel", "s.yaml:2: unknown preset"),
        ("state: {room: 5}", "s.yaml:2: the state's room is 5"),
    ],
)
def test_a_script_that_does_not_suit_the_project_is_refused(run_hero, small, keys, complaint):
    (small / "s.yaml").write_text(f"format: 1\n{keys}\ninputs: [1 idle]\n")
    result = run_hero("trace", "s.yaml")
    assert (result.status, result.out, complaint in result.err) == (2, "", True)


def test_a_closed_pipe_ends_a_trace_quietly(run_hero, small):
    with subprocess.Popen([*HERO, "trace", "walk.yaml"], stdout=-1, stderr=-1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("side", ["python", "rom"])
def test_shot_writes_png_svg_and_gif(run_hero, small, side):
    for name in "a.png", "a.svg", "a.gif":
        options = ["--on", side, "--frame", "20", "--size", "128"]
        assert run_hero("shot", "walk.yaml", "-o", name, *options).status == 0
    assert Image.open("a.png").convert("L").getextrema()[1] > 100
    assert Image.open("a.gif").n_frames == 10
    lines = [each.attrib for each in ElementTree.parse("a.svg").iter() if "x1" in each.attrib]
    assert any(round(float(a["x1"])) == -100 and round(float(a["y1"])) == -70 for a in lines)


@pytest.mark.parametrize("options", [("-o", "a.bmp"), ("-o", "a.png", "--frame", "156")])
def test_a_shot_that_cannot_be_taken_writes_nothing(run_hero, small, options):
    assert run_hero("shot", "walk.yaml", *options).status == 2
    assert not list(small.glob("*a.*"))


def test_profile_accounts_for_the_cycles_and_the_bytes(run_hero, small):
    found = run_hero("profile", "walk.yaml", "--json", "--plot", "p.png").json
    built = run_hero("build", "--json").json
    parts = sum(found[part]["median"] for part in ("input", "logic", "sound", "draw"))
    assert parts == pytest.approx(found["busy"]["median"], rel=0.05)
    assert sum(found["functions"].values()) == pytest.approx(found["busy"]["median"], rel=0.15)
    assert found["functions"]["collision.py: Probe.sweep"] > 0
    assert set(found["rooms"]) == {"trial: porch", "trial: den"}
    assert sum(found["rom"].values()) == built["rom_bytes"]
    assert sum(found["ram"].values()) == built["ram_bytes"]
    assert Image.open("p.png").width > 500


def test_cc_runs_a_program_and_refuses_what_it_lacks(run_hero, tmp_path):
    (tmp_path / "a.c").write_text("int n = 6; int main(void) { return n * -SEVEN; }")
    result = run_hero("cc", "a.c", "-D", "SEVEN=7", "--run", "--json").json
    assert (result["result"], result["cycles"] > 0, result["code_bytes"] > 0) == (-42, True, True)
    (tmp_path / "a.c").write_text("\nfloat f;")
    refused = run_hero("cc", "a.c", "-o", "a.asm")
    assert (refused.status, refused.err.startswith("a.c:2: ")) == (2, True)
    assert not (tmp_path / "a.asm").exists()


def test_init_makes_a_project_and_overwrites_none(run_hero, tmp_path):
    assert run_hero("init", "my caves", "--json").json == {"folder": "my caves"}
    assert run_hero("check", "1", "--project", "my caves", "--json").json["levels"][0]["solved"]
    (tmp_path / "my caves/tuning.yaml").write_text("mine")
    assert run_hero("init", "my caves").status == 2
    assert (tmp_path / "my caves/tuning.yaml").read_text() == "mine"


def test_a_save_that_fails_leaves_the_old_file_and_no_other(tmp_path):
    save(tmp_path / "file", "old", OWN_FILE)
    with (
        pytest.raises(OSError, match=r"No space left.*file"),
        replacing(tmp_path / "file", OWN_FILE) as new,
    ):
        new.write_text("ne")
        raise OSError(28, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_scripts_unknown_preset_and_room_are_listed_together(run_hero, small):
    (small / "a.yaml").write_text("format: 1\nlevel: 1\npreset: gentel\nroom: prch\ninputs: []\n")
    first, second = run_hero("trace", "a.yaml").err.splitlines()
    assert first == "a.yaml:3: unknown preset 'gentel'; did you mean 'gentle'?"
    assert second == "a.yaml:4: unknown room 'prch'; did you mean 'porch'?"
