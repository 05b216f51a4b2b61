"""Each rule of strict mode: silent at its limit, and raised one cycle inside it."""

import pytest

from vectrex import CONSOLES, StrictError

RAMP = "PCR=$CE; T1L=20; T1H=0"  # ends 22 cycles later, on the typical console
SWEEP = "T1L=255; ORA={}; ORB=0; wait 4; ORB=1; T1H=0; wait 270; PCR=$CC; wait 60; PCR=$CE"
DOT = "PCR=$CE; T2H=$75; ORA=90; ORB=4; wait 4; ORB=1; SR=$FF; wait 12; SR=0"

LIMITS = [
    ("ORA=5; ORB=0; wait {}; ORB=1", 2, "sample-and-hold had 6"),
    ("ORB=4; ORA=5; wait {}; ORB=1", 2, "sample-and-hold had 6"),
    ("PCR=$CE; ORA=5; ORB=0; wait {}; T1H=0", 2, "sample-and-hold had 6"),
    ("SR=$FF; wait {}; SR=0", 12, "shift register was used again after 17"),
    ("PCR=$CE; PCR=$CC; wait {}; PCR=$CE", 39, "zero clamp was on for 44"),
    (RAMP + "; wait {}; ORA=5", 20, "port A changed"),
    ("ORA=5; " + RAMP + "; wait {}; ORB=0", 26, "Y rate or reference changed"),
    (RAMP + "; wait {}; PCR=$CC", 16, "clamp came on during a ramp"),
    ("ORB=3; ORB=2; wait {}; ORB=3; ldb ORB", 144, "stick had 149"),
]
BREACHES = [
    ("T1H=0", "ramp started with the zero clamp on"),
    ("clr SR", "shift register was used again after 2"),
    (DOT + "; wait 12; SR=$FF; PCR=$CC", "clamp came on with the beam lit"),
    (DOT + "; T2H=$75", "no recalibration sweep"),
    (f"{DOT}; {SWEEP.format(127)}; T2H=$75", "no recalibration sweep"),
    ("sta $20", r"write to ROM at \$0020"),
    ("sta $F000", r"write to ROM at \$F000"),
    ("lda $9000", r"read of \$9000, where nothing"),
    ("lda $7000", r"read of \$7000, where nothing"),
    ("sta $D800", r"write to \$D800, where nothing"),
    ("sta $C880; ldd $C880", r"RAM at \$C881, which was never written"),
    ("lda $CC00", r"RAM at \$C800, which was never written"),
]


@pytest.mark.parametrize("console", CONSOLES)
@pytest.mark.parametrize(("program", "enough", "message"), LIMITS)
def test_a_time_limit(run, console, program, enough, message):
    if RAMP in program:
        enough += CONSOLES[console].flag_delay - 2
    run(program.format(enough), strict=True, console=console)
    with pytest.raises(StrictError, match=message):
        run(program.format(enough - 1 if enough > 2 else 0), strict=True, console=console)


@pytest.mark.parametrize(("program", "message"), BREACHES)
def test_a_breach_is_an_error_in_strict_mode_only(run, program, message):
    run(program)
    with pytest.raises(StrictError, match=message):
        run(program, strict=True)


def test_a_careful_program_passes(run):
    run(f"{DOT}; {SWEEP.format(127)}; {SWEEP.format(128)}; T2H=$75", strict=True)
    run("clr $C880; lda $C880; inc ORB", strict=True)


def test_the_error_names_the_instruction(boot):
    machine = boot("nop; culprit: sta $20", strict=True)
    with pytest.raises(StrictError, match=r"culprit\+0") as caught:
        machine.run_cycles(100)
    assert caught.value.pc == machine.address("culprit")


def test_what_the_host_writes_may_be_read(boot):
    machine = boot("lda $C880; ldb $7000", strict=True)
    machine.write(0xC880, b"\1")
    machine.write(0x7000, b"\2")
    machine.run_cycles(100)
    assert machine.registers.d == 0x0102


def test_the_stack_may_reach_its_floor_but_not_pass_it(run):
    assert run("pshs x,y", stack_floor=0xCBE6).lowest_stack == 0xCBE6
    with pytest.raises(StrictError, match="stack overrun"):
        run("leas -5,s", stack_floor=0xCBE6)
