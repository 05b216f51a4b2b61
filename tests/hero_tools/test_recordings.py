"""Recordings that know what they were made on, and the report on people."""

import json
import os
import shlex
import zlib
from base64 import b64encode
from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest

from hero_py import Mode
from hero_py.content import Script, load_project, load_script
from hero_py.content.recordings import Remark
from hero_py.content.scripts import dump_recording
from hero_tools.play.session import Session
from hero_tools.playback import Playback
from hero_tools.recordings.history import History
from hero_tools.recordings.replay import Replay
from hero_tools.selection import choose_run

RIGHT, LASER = 2, 16
HALL = """\
format: 1
name: {name}
start: {{room: hall, x: -90, y: -30}}
rooms:
  hall:
    cave: [[[-110, -40], [110, -40], [110, 60], [-110, 60], [-110, -40]]]
    miner: {{x: 90, y: -32}}
{more}"""
SPIDER = "    enemies: [{kind: spider, x: 0, y: -30, drop: 1}]\n"
COUNTER = """\
from dataclasses import dataclass

from hero_py.kit import Pen

@dataclass
class Counter:
    x: int = 0

    def step(self, controls: int) -> None:
        self.x += 1 + (self.x > 99)

    def draw(self, pen: Pen) -> None:
        pass
"""


@pytest.fixture
def caves(small):
    """A project of two levels. Walking right rescues the miner in one, and kills in the other."""
    (small / "safe.yaml").write_text(HALL.format(name="Safe", more=""))
    (small / "deadly.yaml").write_text(HALL.format(name="Deadly", more=SPIDER))
    (small / "game.yaml").write_text("format: 1\ntitle: Trial\nlevels: [safe.yaml, deadly.yaml]\n")
    (small / "back").mkdir()
    return small


def record(path, frames, level=1, **extra):
    project = load_project(path.parent.parent)
    session = Session(project, Script(level=level))
    for _ in range(frames):
        session.step(RIGHT)
    script = session.timeline.recording()
    script = replace(script, recorded=replace(script.recorded, **extra))
    path.write_text(dump_recording(script, project.rules, path.parent), "utf-8")
    return path


def report(run_hero, *more):
    return json.loads(run_hero("difficulty", "--recordings", "back", "--json", *more).out)


def figures(result):
    return {it["name"]: (it["rescues"], it["causes"], it["seconds"]) for it in result["levels"]}


def watch(path, first=0):
    project = load_project(path.parent.parent)
    replay = Replay(project, choose_run(project.rules, path, None), first)
    session = Session(project, replay.script)
    session.seek(replay.first)
    return replay, session


def test_a_report_tells_what_happened_whatever_has_changed_since(caves, rewrite, run_hero):
    record(caves / "back/ann.yaml", 700)
    before = report(run_hero)
    assert figures(before)["Safe"][:2] == (1, {}) and before["notes"] == []
    assert figures(before)["Deadly"][:2] == (0, {"spider": 1})

    rewrite(caves / "game.yaml", "safe.yaml, deadly.yaml", "deadly.yaml, moved.yaml")
    (caves / "safe.yaml").rename(caves / "moved.yaml")
    rewrite(
        caves / "deadly.yaml",
        "kind: spider, x: 0, y: -30, drop: 1",
        "kind: bat, x: 9, y: 40, vx: 1",
    )
    rewrite(caves / "tuning.yaml", "walk_speed: ", "walk_speed: 0.25 # ")
    after = report(run_hero)
    assert figures(after) == figures(before) and after["moments"] == before["moments"]
    assert [it["level"] for it in after["levels"] if it["name"] == "Safe"] == [2]
    (note,) = after["notes"]
    for change in (
        "walk_speed was",
        "(Safe) is now level 2",
        "(Deadly) changed in hall",
        "parts from",
    ):
        assert change in note
    assert run_hero("check", "--recordings", "back", "--map", "map.svg").status != 2
    labels = [
        text
        for text in ElementTree.parse(caves / "map.svg").getroot().itertext()
        if "death" in text
    ]
    assert labels == ["1 recording, 1 death, 0 rescues", "1 recording, 0 deaths, 1 rescue"]


def test_a_replay_names_the_change_and_the_frame(caves, rewrite, run_hero):
    path = record(caves / "back/ann.yaml", 700)
    assert watch(path)[0].lines == []
    rewrite(caves / "safe.yaml", "rooms:", "# A comment.\nrooms:")
    assert watch(path)[0].lines == []
    rewrite(caves / "tuning.yaml", "fuse_frames: ", "fuse_frames: 77 # ")
    assert watch(path)[0].lines[-1] == "It still plays as the player saw it."

    rewrite(caves / "deadly.yaml", "x: 0, y: -30", "x: 1, y: -30")
    rows = map(json.loads, (traced := run_hero("trace", path)).out.splitlines())
    entering = next(frame for frame, row in enumerate(rows, 1) if row["level"] == 2)
    assert f"at frame {entering}: bodies[0].x was 0, and is now 1" in traced.err
    assert "Deadly: hall, on classic" in traced.err
    replay, _ = watch(path)
    assert (replay.is_stale(entering - 1), replay.is_stale(entering)) == (False, True)


def test_a_death_opens_just_before_it_even_after_an_earlier_level_has_changed(
    caves, rewrite, run_hero
):
    path = record(caves / "back/ann's run.yaml", 700)
    rewrite(caves / "safe.yaml", "x: 90", "x: 40")
    rewrite(caves / "game.yaml", "safe.yaml, deadly.yaml", "deadly.yaml, safe.yaml")
    (death,) = (it for it in report(run_hero)["moments"] if it["kind"] == "death")
    *command, first = shlex.split(death["command"])
    assert command == ["hero", "play", "--replay", "back/ann's run.yaml", "--from"]
    replay, session = watch(path, int(first))
    assert replay.lines[-1] == "From there it plays as the player saw it."
    assert 100 < death["frame"] - int(first) <= 150
    for _ in range(death["frame"] - int(first)):
        assert session.state.mode != Mode.DYING
        session.step(0)
    assert (session.state.mode, session.state.level) == (Mode.DYING, 0)


def test_a_recording_is_true_after_rewinds_loads_and_tuning(caves):
    project, rng = load_project(caves), Random(3)
    session = Session(project, Script(level=1))
    for _ in range(990):
        session.step(rng.randrange(64))
    mark = session.bookmark()
    for _ in range(40):
        match rng.randrange(8):
            case 0:
                session.rewind(rng.choice([1, 40, session.frame % 500, 520]))
            case 1:
                session.tune("walk_speed", rng.choice(["0.5", "1.5"]))
            case 2:
                mark, _ = session.bookmark(), session.recall(mark)
        for _ in range(rng.randrange(120)):
            session.step(rng.randrange(64))
    text = dump_recording(session.timeline.recording(), project.rules)
    script = load_script(caves / "run.yaml", text)
    history = History(project, script)
    assert sum(map(len, history.tables())) == script.frames + 1 > 500
    assert history.parting(Playback(project, script)) is None


def test_bad_files_are_named_and_the_rest_count(caves, run_hero, tmp_path_factory):
    good = record(caves / "back/good.yaml", 250, id="one").read_text()
    outside = tmp_path_factory.mktemp("outside") / "level.yaml"
    outside.write_text(HALL.format(name="Secret", more=""))
    (caves / "link.yaml").symlink_to(outside)
    (caves / "loop.yaml").symlink_to("loop.yaml")
    other, block = good.replace('"one"', '""').replace('  id: ""\n', ""), good.split()[-1]
    bomb = b64encode(zlib.compress(bytes(50_000_000))).decode()
    bad = {
        "cut": (other[:-31], "cut short"),
        "flipped": (other.replace(block, block[:40] + block[44:]), "damaged"),
        "bomb": (other.replace(block, bomb), "damaged"),
        "huge": ("#" * 5_000_000, "larger than 4 MB"),
        "many": ("---\nformat: 1\ninputs: [1000000 idle]\n" * 3, "frames in all"),
        "second": (f"{good}---\nformat: 1\ninputs: [5 sideways]\n", f":{good.count(chr(10)) + 3}:"),
        "absolute": (other.replace("level: 1", f"level: {outside}", 1), "outside the project"),
        "linked": (other.replace("level: 1", "level: ../link.yaml", 1), "outside the project"),
        "looped": (other.replace("level: 1", "level: ../loop.yaml", 1), "there is no file"),
        "binary\x1b[2J": ("\0\1\2", "not"),
    }
    for name, (text, _) in bad.items():
        (caves / f"back/{name}.yaml").write_text(text)
    os.mkfifo(caves / "back/pipe.yaml")
    result = run_hero("difficulty", "--recordings", "back")
    assert result.status == 1 and result.out.startswith("1 recording from 1 player.")
    assert len(result.err.splitlines()) == len(bad) + 1 and "\x1b" not in result.err
    for name, (_, cause) in bad.items():
        assert any(name[:6] in line and cause in line for line in result.err.splitlines()), name


def test_a_strangers_game_file_does_not_become_the_project(caves, run_hero):
    record(caves / "back/ann.yaml", 60)
    (caves / "back/game.yaml").write_text("format: 1\ntitle: X\nlevels: [../../secret.yaml]\n")
    (stop,) = report(run_hero)["moments"]
    assert f"--project {caves}" in stop["command"]
    assert run_hero("check", 1, "--recordings", "back", "--map", "map.svg").status != 2


def test_a_damaged_copy_does_not_hide_a_whole_one(caves, run_hero):
    whole = record(caves / "back/whole.yaml", 250, id="one").read_text()
    block = whole.split()[-1]
    (caves / "back/bad.yaml").write_text(whole.replace(block, block[:40] + block[44:]))
    (caves / "back/twice.yaml").write_text(whole)
    result = report(run_hero)
    assert (result["recordings"], result["levels"][0]["runs"], len(result["problems"])) == (1, 1, 1)


def test_a_report_on_levels_that_nobody_played_fails(caves, run_hero):
    record(caves / "back/ann.yaml", 60)
    for choice in ["2"], ["--preset", "gentle"]:
        result = run_hero("difficulty", "--recordings", "back", "--json", *choice)
        assert (result.status, json.loads(result.out)["levels"]) == (1, [])
        assert "nobody played" in result.err
    (level,) = report(run_hero)["levels"]
    assert (level["runs"], level["deaths"], level["seconds"]) == (1, 0, 1.2)
    assert "games get through this level." in run_hero("difficulty", "--recordings", "back").out


def test_a_recording_leaves_the_project_only_for_the_level_that_it_was_made_on(
    caves, rewrite, run_hero, tmp_path_factory
):
    outside = tmp_path_factory.mktemp("outside")
    (mine := outside / "mine.yaml").write_text(HALL.format(name="Mine", more=""))
    (outside / "other.yaml").write_text(HALL.format(name="Secret", more=SPIDER))
    (outside / "private.yaml").write_text("format: 1\nSecret: 1\n")
    project = load_project(caves, level=mine)
    session = Session(project, Script(level=mine))
    session.step(RIGHT)
    text = dump_recording(session.timeline.recording(), project.rules)
    (path := caves / "back/run.yaml").write_text(text)
    rewrite(mine, "x: 90", "x: 80")
    assert run_hero("trace", path).status == 0

    for name in "other", "private", "missing":
        path.write_text(text.replace(str(mine), str(outside / f"{name}.yaml")))
        for command in ["play", "--replay"], ["trace"], ["diff"], ["shot", "-o", "shot.png"]:
            result = run_hero(*command, path)
            assert result.status == 2 and "run.yaml:2: a recording may name no file" in result.err
            assert "Secret" not in result.err
    path.write_text(f"format: 1\nlevel: {outside}/other.yaml\ninputs: [1 right]\n")
    assert run_hero("trace", path).status == 0


def test_trace_and_shot_take_any_run_of_a_file(caves, run_hero):
    runs = [record(caves / "back/ann.yaml", frames).read_text() for frames in (3, 5)]
    (path := caves / "back/ann.yaml").write_text("---\n".join(runs))
    first, second = run_hero("trace", path), run_hero("trace", path, "--run", 2)
    assert (len(first.out.splitlines()), len(second.out.splitlines())) == (3, 5)
    assert "holds 2 runs. This is the first" in first.err
    assert "frame 5" in run_hero("shot", path, "--run", 2, "-o", "shot.png").out


def test_a_strangers_words_stay_text(caves, run_hero):
    words = "<script>&$\\x$ \x9b2J\u202e'\"#"
    path = record(
        caves / "back/ann.yaml", 60, player="@", remarks=(Remark(30, "@"), Remark(9999, ""))
    )
    path.write_text(path.read_text().replace('"@"', json.dumps(words)))
    result = run_hero(
        "difficulty", "--recordings", "back", "--map", "map.svg", "--plot", "curve.svg"
    )
    assert result.status == 0 and result.out.count("<script>&") == 4
    assert result.out.replace("\n", "").isprintable() and "Where they gave up" in result.out
    assert any(
        "<script>&" in text for text in ElementTree.parse(caves / "map.svg").getroot().itertext()
    )


def test_a_recording_of_another_game_is_refused_and_commands_name_the_project(
    caves, own_game, run_hero, monkeypatch, tmp_path_factory
):
    other = own_game(COUNTER, tmp_path_factory.mktemp("other"))
    (other / "back").mkdir()
    elsewhere = tmp_path_factory.mktemp("downloads")
    record(other / "back/other.yaml", 5, None).rename(elsewhere / "other.yaml")
    record(caves / "back/ann.yaml", 5).rename(elsewhere / "ann.yaml")
    monkeypatch.chdir(elsewhere)
    result = run_hero("difficulty", "--recordings", ".", "--project", caves)
    assert "other.yaml:4: this is no recording of Trial" in result.err
    assert f"hero play --replay ann.yaml --project {caves} --from 0" in result.out


def test_one_run_is_not_recorded_over_a_file_of_several(caves, run_hero):
    path = record(caves / "back/ann.yaml", 5)
    path.write_text(both := "---\n".join([path.read_text()] * 2))
    assert "no run 3; it holds 2 runs" in run_hero("play", "--replay", path, "--run", 3).err
    result = run_hero("play", "--replay", path, "--run", 2, "--record", path)
    assert (result.status, path.read_text()) == (2, both)


def test_an_older_script_counts_and_is_named_as_unknown(caves, run_hero):
    (caves / "back/old.yaml").write_text(
        "%YAML 1.1\n---\nformat: 1\nlevel: 2\ninputs: [200 right]\n"
    )
    result = report(run_hero)
    assert figures(result)["Deadly"][1] == {"spider": 1}
    assert "played on the present game: back/old.yaml" in result["notes"][0]


def test_any_game_has_its_remarks_and_its_changes(own_game, rewrite, run_hero, tmp_path):
    own_game(COUNTER)
    (tmp_path / "back").mkdir()
    record(tmp_path / "back/ann.yaml", 200, None, remarks=(Remark(160, "dull"),))
    rewrite(tmp_path / "play.py", "    x: int = 0\n", "    new: int = 5\n    x: int = 0\n")
    rewrite(tmp_path / "play.py", "> 99", "> 49")
    out = run_hero("difficulty", "--recordings", "back").out
    assert "ann, after 0:03: dull" in out and "--from 10\n" in out and "with new 5, x 300" in out
    assert "the rules changed (play.py)" in out and "frame 51: x was 51, and is now 52" in out
    mapped = run_hero("difficulty", "--recordings", "back", "--map", "map.png")
    assert mapped.status == 2 and "--recordings alone lists the remarks" in mapped.err


def test_a_game_with_no_state_is_recorded_too(own_game, tmp_path):
    own_game(COUNTER.replace("x: int = 0", "").replace("self.x += 1 + (self.x > 99)", "pass"))
    (tmp_path / "back").mkdir()
    replay, session = watch(record(tmp_path / "back/ann.yaml", 600, None), 550)
    session.rewind(100)
    assert (replay.lines, session.frame) == ([], 450)
