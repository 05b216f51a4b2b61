import json
import random
import subprocess
import sys
import tracemalloc

import pytest

from hero_py import Control, Mode
from hero_py.content import Change, Run, Script, dump_script, load_project, load_script
from hero_py.content.problems import ContentError
from hero_py.ruleset import cave_rules
from hero_tools.play import timeline
from hero_tools.play.session import Session, overridden
from hero_tools.playback import Playback

REPLAY = """
import json, sys
from hero_py.content import load_project, load_script
from hero_tools.playback import Playback
playback = Playback(load_project(sys.argv[1]), load_script(sys.argv[2]))
game = playback.machine()
for controls in playback.controls(game):
    game.step(controls)
print(json.dumps(list(map(int, game.snapshot()))))
"""
EDITS = [
    ("one.yaml", "x: 40, y: 50", "x: 50, y: 60"),
    ("one.yaml", "enemies: [{kind: bat, x: 50, y: 60, vx: 1}]", "enemies: []"),
    ("game.yaml", "one.yaml, two.yaml", "two.yaml, one.yaml"),
    ("tuning.yaml", "walk_speed: 2\n", "walk_speed: 2.5\n"),
    ("two.yaml", "pit", "cellar"),
    ("tuning.yaml", "gentle:", "mild:"),
    ("game.yaml", "two.yaml, one.yaml", "two.yaml"),
]


def hold(session, controls, frames):
    for _ in range(frames):
        session.step(controls)


def state_of(session):
    """All but the high score, which a script leaves out."""
    values = zip(cave_rules().layout.index, session.machines[0].snapshot(), strict=True)
    return {name: value for name, value in values if not name.startswith("high_score")}


def replayed(session):
    playback = Playback(
        session.project, load_script("run.yaml", dump_script(session.script(), cave_rules()))
    )
    game = playback.machine()
    for controls in playback.controls(game):
        game.step(controls)
    return {name: game.snapshot()[cave_rules().layout.index[name]] for name in state_of(session)}


def playtest(session, chance, edit, actions):
    """Do at random all that a playtester can, and yield after each thing."""
    edits, mark = list(EDITS), session.bookmark()
    for _ in range(actions):
        match chance.choice(["play"] * 5 + ["rewind", "tune", "save", "load", "jump", "edit"]):
            case "play":
                hold(session, chance.randrange(64), chance.randrange(1, 70))
            case "rewind":
                session.rewind(chance.randrange(120))
            case "tune":
                session.tune(
                    chance.choice(["gravity", "air_speed"]), f"{chance.uniform(0.1, 3):.2}"
                )
                hold(session, 0, 1)
            case "save":
                mark = session.bookmark()
            case "load":
                session.recall(mark)
            case "jump":
                session.jump(levels=chance.randrange(2))
                session.jump(rooms=chance.randrange(2))
            case "edit" if edits:
                edit(*edits.pop(0))
                session.reload(load_project(session.project.folder))
        yield


@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_playtester_does_the_recording_replays_to_the_present(project, edit, seed):
    script = [Script(), Script(level=1), Script(level=2, preset="gentle")][seed % 3]
    session = Session(project, script, high_score=1234)
    for _ in playtest(session, random.Random(seed), edit, 90):
        assert replayed(session) == state_of(session)
        assert not cave_rules().layout.strays(session.machines[0].snapshot())


def test_a_recording_replays_in_a_new_process(project, edit, tmp_path):
    session = Session(project, Script(level=1))
    hold(session, Control.UP | Control.RIGHT, 30)
    edit(*EDITS[0])
    session.reload(load_project(project.folder))
    hold(session, Control.LEFT, 20)
    mark = session.bookmark()
    hold(session, Control.LASER, 90)
    session.recall(mark)
    session.tune("gravity", "0.3")
    hold(session, Control.UP, 70)
    session.rewind(55)
    hold(session, 0, 5)
    assert session.script().inputs == (Run(20, 1), Change("gravity", "0.3"), Run(15, 4), Run(5, 0))

    path = tmp_path / "run.yaml"
    path.write_text(dump_script(session.script(), cave_rules()))
    printed = subprocess.check_output([sys.executable, "-c", REPLAY, project.folder, path])
    assert tuple(json.loads(printed)) == session.machines[0].snapshot()


def test_a_rewind_returns_to_each_earlier_state_and_undoes_tuning(project):
    session, states = Session(project, Script(level=1)), []
    for frame in range(130):
        if frame in (50, 77):
            session.tune("thrust", str(frame / 50))
        session.step(Control.UP if frame % 30 < 12 else Control.RIGHT)
        states.append((state_of(session), session.content))
    while states:
        assert (state_of(session), session.content) == states.pop()
        session.rewind(1)
    assert session.script().inputs == (Run(1, Control.UP),)


def test_a_replay_ignores_the_controller_and_can_be_scrubbed_until_it_is_taken_over(project):
    script = Script((Run(60, Control.LEFT), Change("gravity", "2"), Run(60, Control.UP)), 1)
    session = Session(project, script)
    hold(session, Control.RIGHT, 200)
    assert (session.finished, session.frame) == (True, 120)
    assert state_of(session) == replayed(session)
    session.rewind(100)
    assert session.script() == script
    session.take_over()
    session.step(Control.RIGHT)
    assert session.script().inputs == (Run(20, Control.LEFT), Run(1, Control.RIGHT))


def test_options_override_a_script_in_the_recording_too():
    inputs = (Change("gravity", "2"), Change("thrust", "4"), Run(5, 0))
    script = Script(inputs, 1, "classic", {"gravity": "3"}, state={"preset": 0, "tick": 9})
    assert overridden(script, None, "Gentle", {"gravity": "1"}) == Script(
        inputs[1:], 1, "gentle", {"gravity": "1"}, state={"tick": 9}
    )


def test_a_jump_in_a_level_file_is_recorded_by_that_file(folder):
    level = folder / "two.yaml"
    session = Session(load_project(folder, level=level), Script(level=level))
    session.jump(rooms=1)
    assert (session.script().level, session.script().room, session.state.room) == (level, "pit", 1)


def test_a_reload_of_another_level_changes_nothing_here(project, edit):
    session = Session(project, Script(level=1))
    hold(session, Control.UP, 10)
    before = state_of(session)
    edit("two.yaml", "x: 40", "x: 45")
    session.reload(load_project(project.folder))
    assert state_of(session) == before


def test_a_reload_keeps_a_broken_wall_and_moves_a_player_out_of_new_rock(project, edit):
    session = Session(project, Script(level=1))
    hold(session, Control.RIGHT, 15)
    hold(session, Control.LASER, 110)
    hold(session, Control.LEFT, 60)
    assert (session.state.broken[0], session.state.player.x >> 8) == (1, -105)
    edit("one.yaml", "[-110, 80], [-110, 0]", "[-90, 100], [-90, 0]")
    session.reload(load_project(project.folder))
    player = session.state.player
    assert (session.state.broken[0], player.x >> 8, player.hanging) == (1, -60, True)


def test_a_reload_runs_a_replay_again_under_the_new_files(project, edit):
    session = Session(project, Script((Run(20, Control.LEFT),), 1))
    hold(session, 0, 10)
    edit("one.yaml", "x: -60", "x: -40")
    before = session.state.player.x
    session.reload(load_project(project.folder))
    assert (session.frame, session.state.player.x - before) == (10, 20 * 256)


def test_a_reload_that_cannot_be_followed_leaves_the_game_as_it_was(project, edit):
    session = Session(project, Script((Run(20, Control.LEFT),), 1, room="pit"))
    hold(session, 0, 10)
    before = state_of(session)
    edit("one.yaml", "pit", "cellar")
    with pytest.raises(ContentError, match="unknown room 'pit'"):
        session.reload(load_project(project.folder))
    assert (session.project, state_of(session)) == (project, before)


def test_a_run_too_long_for_a_script_keeps_its_later_half(project, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_INPUTS", 1200)
    session = Session(project, Script(level=1))
    for frame in range(3000):
        if frame == 10:
            session.tune("gravity", "0.5")
        session.step([Control.UP, Control.LEFT, 0][frame % 3])
    assert 500 < len(session.script().inputs) <= 1200
    assert session.script().settings == {"gravity": "0.5"}
    assert replayed(session) == state_of(session)


def test_a_minute_of_play_takes_under_a_hundred_kilobytes(project):
    session = Session(project, Script(level=1))
    tracemalloc.start()
    for frame in range(3000):
        session.step(Control.LEFT * (frame // 7 % 2))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert session.state.mode == Mode.PLAYING
    assert size < 100_000


def test_the_session_loads_no_pygame():
    code = "import sys, hero_tools.play.keeping; assert 'pygame' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
