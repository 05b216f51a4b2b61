"""The cartridges that the editor runs."""

import numpy as np
import pytest

from hero_py import Control
from hero_py.ruleset import cave_rules
from hero_tools.debugger.console import ConsoleTarget
from hero_tools.debugger.listing import listing
from hero_tools.editor.model import jobs
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.sprite import Frame
from hero_tools.editor.model.turntable import turntable
from hero_tools.errors import UsageError


def test_a_test_starts_in_the_room_that_shows_and_with_the_levels_number(workspace, room):
    Campaign(workspace).add("Before")
    Campaign(workspace).move(1, 0)
    for on_rom in True, False:
        trial = jobs.prepare(jobs.Unsaved.of(workspace), room("den").location, None, on_rom)
        state = trial.target().state()
        assert (state["level"], state["room"]) == (2, "den")


@pytest.mark.parametrize("on_rom", [True, False])
def test_the_debugger_sets_a_score_as_one_number(workspace, room, on_rom):
    target = jobs.prepare(jobs.Unsaved.of(workspace), room().location, None, on_rom).target()
    target.set_field("score", "19,950")
    for text in "-1", "1.5", "", "1" * 9:
        with pytest.raises(UsageError, match="score cannot be"):
            target.set_field("score", text)
    target.step_frame(0)
    assert target.state()["score"] == 19950


def test_the_sprite_cartridge_moves_sizes_and_turns(workspace):
    def box(controls, frames):
        for held in [controls] * frames + [0]:
            run.step_frame(held)
        points = run.strokes()[:, :4].reshape(-1, 2)
        return np.array([*(points.min(0) + points.max(0)) / 2, *np.ptp(points, axis=0)])

    frame = Frame(workspace, "raft")
    frame.store("Draw", (frame.figures[0]._replace(points=((-10, 0), (10, 0))),))
    while len(Frame(workspace, "raft").frames) > 1:
        Frame(workspace, "raft", 1).remove()
    run = ConsoleTarget(turntable(Frame(workspace, "raft").sprite))
    assert box(0, 2) == pytest.approx([0, 0, 20, 0], abs=1.5)
    assert box(Control.RIGHT | Control.UP, 10) == pytest.approx([20, 20, 20, 0], abs=1.5)
    assert box(Control.DYNAMITE, 30) == pytest.approx([20, 20, 80, 0], abs=3)
    assert box(Control.PAUSE, 16) == pytest.approx([20, 20, 0, 80], abs=3)
    assert run.state()["angle"] == 16


def test_an_exported_cartridge_opens_with_its_names_and_without(workspace, small):
    jobs.export_cartridge(jobs.Unsaved.of(workspace), small / "out.bin")
    assert "player.x" in ConsoleTarget.of_file(small / "out.bin", None, cave_rules()).state()
    (small / "out.sym").unlink()
    run = ConsoleTarget.of_file(small / "out.bin", None, cave_rules())
    for _ in range(3):
        run.step_frame(0)
    assert len(run.strokes()) and not run.state()
    assert len(listing(run, run.emulator.registers.pc, 5, 10)) == 10
