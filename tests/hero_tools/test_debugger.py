"""The debugger, on a small game of its own, in Python and on the cartridge alike."""

import pytest

from hero_py import Game
from hero_py.content import load_project
from hero_py.kit import Control
from hero_tools.cartridge import RomGame
from hero_tools.debugger import ConsoleTarget, PythonTarget
from hero_tools.debugger.listing import listing
from hero_tools.debugger.source import StepMode
from hero_tools.errors import UsageError

GAME = """\
from dataclasses import dataclass
from enum import IntEnum

from hero_py.kit import Control, Pen, u8


class Gear(IntEnum):
    LOW = 0
    HIGH = 1


@dataclass
class Cart:
    x: int = 0
    speed: u8 = 1
    laps: u8 = 0
    gear: Gear = Gear.LOW

    def roll(self, by: u8) -> None:
        for _ in range(by):
            self.x += self.speed  # roll
            if self.x > 99:
                self.x -= 100
                self.laps += 1

    def step(self, controls: Control) -> None:
        self.roll(self.speed)  # first
        if controls & Control.UP:  # second
            self.speed += 1  # faster
            self.roll(self.laps)
            self.shift()

    def shift(self) -> None:
        if self.speed == 9:  # shift
            self.gear = Gear.HIGH

    def draw(self, pen: Pen) -> None:
        pen.intensity(0x5F)
"""
UP = Control.UP


def at(remark):
    return next(n for n, line in enumerate(GAME.splitlines(), 1) if line.endswith(f"# {remark}"))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cart")
    (folder / "cart.py").write_text(GAME)
    (folder / "game.yaml").write_text("format: 1\ntitle: CART\nrules: cart.py\n")
    return load_project(folder)


@pytest.fixture(params=["python", "rom"])
def target(request, project):
    if request.param == "python":
        return PythonTarget(Game(project.content()), project)
    return ConsoleTarget.of_game(RomGame(project.content()), project)


def stop_at(target, remark, controls=0):
    target.set_stops([place := f"cart.py:{at(remark)}"], [])
    assert not target.is_data(place)
    target.step_frame(controls)
    assert target.stopped == f"Stopped at {place}"
    target.set_stops([], [])


def test_a_breakpoint_shows_the_calls_that_led_to_it(target):
    stop_at(target, "roll")
    assert [(call.function, call.line) for call in target.calls()] == [
        ("Cart.step", at("first")),
        ("Cart.roll", at("roll")),
    ]
    assert target.state()["x"] == 0
    target.step_frame(0)
    stop_at(target, "shift", UP)  # The compiler inlines this call.
    assert [call.function for call in target.calls()] == ["Cart.step", "Cart.shift"]


def test_steps_go_into_over_and_out(target):
    stop_at(target, "first")
    target.step_line(0, StepMode.OVER)
    assert (target.calls()[-1].line, target.state()["x"], target.stopped) == (at("second"), 1, "")
    target.back_frame()
    stop_at(target, "first")
    target.step_line(0, StepMode.INTO)
    assert (target.calls()[-1].function, target.state()["x"]) == ("Cart.roll", 0)
    target.step_line(0, StepMode.OUT)
    assert (target.calls()[-1].function, target.state()["x"]) == ("Cart.step", 1)
    target.step_line(UP, StepMode.OUT)
    assert target.calls()[-1].line not in (at("second"), at("faster"))


def test_a_watchpoint_names_the_line_that_wrote(target):
    assert target.is_data("speed")
    target.set_stops([], ["speed"])
    target.step_frame(0)
    assert not target.stopped
    target.step_frame(UP)
    assert target.stopped == f"Stopped after cart.py:{at('faster')}: it wrote to speed"
    target.step_frame(UP)
    assert (target.stopped, target.state()["speed"]) == ("", 2)


def test_the_state_can_be_changed_within_a_frame(target):
    stop_at(target, "second", UP)
    target.set_field("laps", "3")
    target.set_field("gear", "High")
    target.step_line(UP, StepMode.OVER)
    target.step_frame(UP)
    assert target.state() == {"x": 7, "speed": 2, "laps": 3, "gear": "high"}
    for name, text in ("laps", "256"), ("x", "far"), ("x", "40000"), ("gear", "top"):
        with pytest.raises(UsageError, match=name):
            target.set_field(name, text)


def test_it_goes_back_by_frames(target):
    states = []
    for _ in range(4):
        target.step_frame(UP)
        states.append(target.state())
    for state in reversed(states[:-1]):
        target.back_frame()
        assert target.state() == state


def test_a_place_with_no_code_is_refused(target):
    with pytest.raises(UsageError, match="no code"):
        target.is_data("cart.py:14" if isinstance(target, PythonTarget) else "cart.py:5")
    with pytest.raises(UsageError, match="did you mean 'speed'"):
        target.is_data("sped")


def test_python_shows_variables_and_stops_where_a_range_is_left(project):
    target = PythonTarget(Game(project.content()), project)
    stop_at(target, "roll")
    assert ("by", "1") in target.calls()[-1].variables
    target.set_field("speed", "255")
    target.step_frame(0)
    target.set_field("laps", "255")
    target.step_frame(0)
    assert "laps is" in target.stopped and "outside its range" in target.stopped


def test_a_step_back_undoes_a_write(project):
    target = ConsoleTarget.of_game(RomGame(project.content()), project)
    target.set_stops([], ["speed"])
    target.step_frame(UP)
    target.back_instruction()
    assert target.state()["speed"] == 1
    assert "self.speed += 1" in listing(target, target.pc, 0, 1)[0].source
