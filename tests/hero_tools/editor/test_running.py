"""The model's debugger, on real cartridges."""

import numpy as np
import pytest

from hero_py import Control
from hero_py.ruleset import cave_rules
from hero_tools.debugger.console import ConsoleTarget
from hero_tools.debugger.listing import listing
from hero_tools.editor.model import jobs
from hero_tools.editor.model.sprite import Frame
from hero_tools.editor.model.turntable import turntable
from hero_tools.errors import UsageError


@pytest.fixture
def trial(workspace, small):
    return jobs.prepare(jobs.Unsaved.of(workspace), small / "trial.yaml", "den", None, True)


@pytest.mark.parametrize("on_rom", [True, False])
def test_a_run_starts_in_the_room_and_goes_back_by_frames(trial, on_rom):
    run, states = (trial if on_rom else trial._replace(cartridge=None)).target(), []
    for _ in range(5):
        run.step_frame(Control.UP)
        states.append(run.state())
    assert states[0]["room"] == "den" and states[0] != states[1]
    for state in reversed(states[:-1]):
        run.back_frame()
        assert run.state() == state


def test_a_watchpoint_stops_at_the_python_line_and_steps_back_undo_the_write(trial):
    run = trial.target()
    run.toggle_watchpoint(run.find("player.fuel"), "player.fuel")
    fuel, start = run.state()["player.fuel"], run.emulator.snapshot()
    run.step_frame(Control.UP)
    assert run.state()["player.fuel"] < fuel
    assert "player.py:" in run.why_stopped() and "player.fuel" in run.why_stopped()
    writer = run.hit.pc
    assert "fuel" in listing(run, writer, 0, 1)[0].source
    run.back_instruction()
    assert (run.emulator.registers.pc, run.state()["player.fuel"]) == (writer, fuel)
    run.step_instruction(Control.UP)
    run.back_frame()
    run.emulator.set_controls()
    assert run.emulator.snapshot() == start


def test_a_breakpoint_may_name_a_line_that_stepping_reaches(trial):
    run = trial.target()
    run.step_line(0)
    address = run.emulator.registers.pc
    place = listing(run, address, 0, 1)[0].place
    assert ".py:" in place
    run.step_frame(0)
    run.toggle_breakpoint(run.find(place).start)
    run.step_frame(0)
    assert run.hit.kind == "break" and run.emulator.registers.pc == address
    with pytest.raises(UsageError, match=r"did you mean 'player\.fuel'"):
        run.find("player.fule")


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
