"""Where the beam goes, with values worked out from each console's delays."""

from dataclasses import replace

import pytest
from pytest import approx

from vectrex import CONSOLES

BRIGHT = "ORA=90; ORB=4; wait 4; ORB=1; PCR=$CE"
END = "wait 30; SR=0; wait 12; T2H=$75"


def ramp(x, y, count=50, wait=80):
    return f"ORA={y & 255}; ORB=0; wait 4; ORB=1; ORA={x & 255}; T1L={count}; T1H=0; wait {wait}"


@pytest.mark.parametrize(("console", "cycles"), [("typical", 53), ("vecx", 50), ("mame", 53)])
def test_a_line_is_its_rate_times_the_count_and_tail(run, console, cycles):
    machine = run(f"{BRIGHT}; {ramp(10, 0)}; SR=$FF; {ramp(100, -40)}; {END}", console=console)
    assert machine.vectors.tolist() == [[10 * cycles, 0, 110 * cycles, -40 * cycles, 90]]
    assert CONSOLES[console].tail == cycles - 50
    assert machine.beam_stats[:2] == (1, 1)


def test_blanking_as_the_timer_ends_cuts_the_line_short_except_in_vecx(run):
    program = f"{BRIGHT}; SR=$FF; {ramp(100, 0, wait=46)}; SR=0; {END}"
    assert run(program).vectors[0, 2] == 100 * (52 + 2 - 11)
    assert run(program, console="vecx").vectors[0, 2] == 100 * 50


def test_a_pattern_makes_dashes_of_two_cycles_a_bit(run):
    machine = run(f"{BRIGHT}; {ramp(10, 0, 100, wait=14)}; SR=%11010000; wait 100; {END}")
    assert machine.vectors[:, [0, 2]].tolist() == [[110, 150], [170, 190]]


def test_a_lit_spot_is_a_row_of_no_length(run):
    machine = run(f"{BRIGHT}; {ramp(2, 4)}; SR=$FF; {END}")
    assert machine.vectors.tolist() == [[106, 212, 106, 212, 90]]


def test_pcr_and_orb_can_work_the_beam_by_hand(run):
    machine = run(f"{BRIGHT}; ORB=$81; ACR=0; ORA=10; PCR=$EE; ORB=1; wait 14; ORB=$81; wait 20"
                  "; PCR=$CE; T2H=$75")  # fmt: skip
    (x0, _, x1, _, _), *_ = machine.vectors[-1:]
    assert x1 - x0 == 10 * (20 + 12.5 - 11)


def test_negative_brightness_is_dark(run):
    assert not len(run(f"{BRIGHT.replace('90', '200')}; SR=$FF; {ramp(9, 9)}; {END}").vectors)


@pytest.mark.parametrize(("console", "x"), [("vecx", 15 * 50), ("mame", 25 * 53)])
def test_consoles_disagree_on_the_sign_of_the_reference(run, console, x):
    program = f"{BRIGHT}; ORA=5; ORB=2; ORB=1; SR=$FF; {ramp(20, 0)}; {END}"
    assert run(program, console=console).vectors[0, 2] == x


def test_a_short_zero_leaves_the_beam_off_centre(run):
    program = f"{BRIGHT}; {ramp(100, 0)}; PCR=$CC; wait 4; PCR=$CE; wait 10; SR=$FF; {END}"
    assert run(program).vectors[0, 0] == approx(5300 * (1 - 1 / 6.8) ** 10)
    assert run(program, console="mame").vectors[0, 0] == 0


def test_only_mame_lets_the_beam_move_with_zero_low(run):
    program = f"{BRIGHT}; PCR=$CC; {ramp(100, 0)}; SR=$FF; {END}"
    assert run(program).vectors[0, 0] == 0
    assert run(program, console="mame").vectors[0, 0] == 5300


def test_drift_grows_with_time_and_offset_with_ramps(run):
    program = f"{BRIGHT}; {ramp(0, 0)}; wait 1000; SR=$FF; {END}"
    offset = run(program, console=replace(CONSOLES["typical"], offset=2)).vectors
    assert offset[0, :2].tolist() == [106, 106]
    drift = run(program, console=replace(CONSOLES["typical"], drift_y=-1)).vectors
    assert drift[0, :2].tolist() == approx([0, -1165], abs=10)


def test_vectors_are_those_of_the_last_whole_frame(run):
    machine = run(f"{BRIGHT}; SR=$FF; {ramp(1, 0)}; T2H=$75; {ramp(0, 1)}; {ramp(0, 1)}")
    assert (len(machine.vectors), len(machine.vectors_so_far)) == (1, 2)


def test_a_console_with_impossible_delays_is_refused():
    with pytest.raises(ValueError, match="delays"):
        replace(CONSOLES["typical"], ramp_on=1000)
