"""No reload, jump or quick load loses any part of a run."""

import pytest

from hero_py import Control
from hero_py.content import Run, Script, load_project, load_script
from hero_tools.play.keeping import Autosave, HighScore
from hero_tools.play.session import Session


@pytest.fixture
def session(project):
    return Session(project, Script(level=1), high_score=500)


def play(session, controls, frames):
    for _ in range(frames):
        session.step(controls)


def saved(session, path):
    """The inputs of each file that a recording leaves, by its name."""
    assert Autosave(session, path, HighScore(session.project)).finish() == []
    return inputs_in(path.parent, path.stem)


def inputs_in(folder, stem):
    return {file.name: load_script(file).inputs for file in folder.glob(f"{stem}.*")}


def test_a_reload_that_does_not_touch_the_run_leaves_it_whole(session, folder, edit, tmp_path):
    play(session, Control.LEFT, 70)
    before = session.machines[0].snapshot()
    edit("two.yaml", "x: 40, y: 50", "x: 30, y: 50")
    session.reload(load_project(folder))
    assert session.machines[0].snapshot() == before
    play(session, Control.UP, 5)
    session.rewind(15)
    assert saved(session, tmp_path / "try.yaml") == {"try.yaml": (Run(60, Control.LEFT),)}


def test_every_part_is_kept_and_no_older_file_is_replaced(session, folder, edit, tmp_path, data):
    play(session, Control.LEFT, 7)
    edit("one.yaml", "x: 40, y: 50", "x: 30, y: 50")
    session.reload(load_project(folder))
    play(session, Control.UP, 5)
    mark = session.bookmark()
    session.jump(levels=1)
    session.jump(rooms=1)
    play(session, Control.RIGHT, 3)
    session.recall(mark)
    play(session, Control.LEFT, 2)

    (tmp_path / "try.1.yaml").write_text("format: 1\ninputs: [1 idle]\n")
    parts = [(Run(7, Control.LEFT),), (Run(5, Control.UP),), (Run(3, Control.RIGHT),)]
    latest = (Run(5, Control.UP), Run(2, Control.LEFT))
    assert saved(session, tmp_path / "try.yaml") == {
        "try.1.yaml": (Run(1, 0),),
        **{f"try.{number}.yaml": part for number, part in enumerate(parts, 2)},
        "try.yaml": latest,
    }
    kept = {f"last-run.{number}.yaml": part for number, part in enumerate(parts, 1)}
    assert inputs_in(data, "last-run") == kept | {"last-run.yaml": latest}

    saved(Session(session.project, Script()), tmp_path / "next.yaml")
    assert (len(inputs_in(data, "run-before")), len(inputs_in(data, "last-run"))) == (4, 1)


def test_a_run_too_long_for_one_script_keeps_its_older_half(session, monkeypatch, tmp_path):
    monkeypatch.setattr("hero_tools.play.timeline.MOST_FRAMES", 200)
    play(session, Control.LEFT, 420)
    parts = saved(session, tmp_path / "try.yaml").values()
    assert len(parts) > 2
    assert sum(run.frames for inputs in parts for run in inputs) == 420
