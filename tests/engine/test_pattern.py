"""The test pattern shows each error of calibration the way that docs/beam.md says."""

from dataclasses import replace

import pytest

import hero_engine
from hero_tools.cartridge import link_program, program_code
from transpile.beam import Calibration, pattern_shapes
from vectrex import CONSOLES, Vectrex

TYPICAL = CONSOLES["typical"]


def switch_on(console, calibration):
    code = program_code([hero_engine.FOLDER / "pattern.c"])
    cartridge = link_program(code, {"shapes": pattern_shapes(calibration)}, "Test", calibration)
    machine = Vectrex(cartridge.rom, console=console, strict=True)
    machine.run_frame(3)
    return machine


def gap_between_the_last_teeth(console, calibration):
    """Where the lower comb's last tooth starts, from where the upper's does."""
    lines = switch_on(console, calibration).vectors / calibration.scale
    upper, lower = lines[-5 - 13], lines[-5 - 1]
    return tuple(lower[:2] - upper[:2])


def test_the_combs_meet_on_a_calibrated_console():
    assert gap_between_the_last_teeth(TYPICAL, Calibration()) == pytest.approx((0, 0), abs=0.7)


def test_a_cycle_more_of_tail_moves_the_last_tooth_a_third_of_a_gap_to_the_right():
    slow = replace(TYPICAL, ramp_off=TYPICAL.ramp_off + 1)
    assert gap_between_the_last_teeth(slow, Calibration()) == pytest.approx((4, 0), abs=0.7)
    assert gap_between_the_last_teeth(slow, Calibration(tail=5.5)) == pytest.approx((0, 0), abs=1)


def test_a_comb_that_climbs_is_levelled_by_a_higher_zero_offset():
    skewed = replace(TYPICAL, offset=1)
    assert gap_between_the_last_teeth(skewed, Calibration())[1] > 4
    assert abs(gap_between_the_last_teeth(skewed, Calibration(zero_offset=1))[1]) < 0.7


def test_each_control_lights_a_box():
    machine = switch_on(TYPICAL, Calibration())
    idle = len(machine.vectors)
    machine.set_controls(-128, 127, 0b1111)
    machine.run_frame()
    assert len(machine.vectors) == idle + 6 * 4
    assert machine.busy_cycles < 30_000
