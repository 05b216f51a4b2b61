"""The VIA, the sound chip's port and the controllers, as a program sees them."""

import pytest

from vectrex import EmulationError

READ_BUTTONS = "ORA=14; ORB=$19; ORB=1; DDRA=0; ORB=9; ldb ORA; ORB=1; DDRA=$FF"


@pytest.mark.parametrize(("timer", "flag"), [("T1", 0x40), ("T2", 0x20)])
def test_a_flag_is_first_seen_two_cycles_after_the_count(run, timer, flag):
    def seen_after(cycles):
        machine = run(f"{timer}L=20; {timer}H=0; wait {cycles - 4}; ldb <IFR")
        return bool(machine.registers.b & flag)

    assert [seen_after(21), seen_after(22)] == [False, True]


def test_counters_can_be_read_as_they_run(run):
    assert run("T2L=100; T2H=1; ldd T2L").registers.d == 96 << 8 | 1
    assert run("T1L=100; T1H=0; ldb T1L").registers.b == 96


def test_reading_the_low_counter_clears_the_flag_and_stops_nothing(run):
    assert not run("T1L=2; T1H=0; wait 10; ldb T1L; ldb IFR").registers.b & 0x40
    assert run("T1L=20; T1H=0; ldb T1L; wait 20; ldb IFR").registers.b & 0x40


def test_clr_reads_before_it_writes(run):
    expired = "T1L=2; T1H=0; wait 10"
    assert run(f"{expired}; T1L=0; ldb IFR").registers.b & 0x40
    assert not run(f"{expired}; clr T1L; ldb IFR").registers.b & 0x40


def test_a_one_shot_fires_once_and_a_free_timer_again(run):
    again = "T1L=20; T1H=0; wait 30; IFR=$40; wait 30; ldb IFR"
    assert not run(again).registers.b & 0x40
    assert run(f"ACR=$D8; {again}").registers.b & 0x40


def test_the_shift_flag_comes_after_18_cycles_with_the_byte_back_in_place(run):
    assert not run("SR=$A1; wait 13; ldb <IFR").registers.b & 4
    assert run("SR=$A1; wait 14; ldb <IFR").registers.b & 4
    assert run("SR=$A1; wait 14; ldb <SR").registers.b == 0xA1


def test_registers_repeat_and_ram_is_seen_twice(run):
    machine = run("lda #$5A; sta $D7F6; ldb T1LL; stb $CC10; lda $CC10")
    assert machine.read(0xC810) == b"\x5a"
    assert machine.registers.a == 0x5A


@pytest.mark.parametrize("mode", ["ACR=$94", "ACR=$B8", "ACR=$99", "PCR=$C8", "PCR=$AC"])
def test_an_unsupported_mode_is_named(run, mode):
    with pytest.raises(EmulationError, match=r"VIA mode is not emulated.*" + mode[-2:]):
        run(mode)


def test_sound_registers_keep_only_their_own_bits(run):
    def poke(register, value):
        return f"ORA={register}; ORB=$19; ORB=1; ORA={value}; ORB=$11; ORB=1"

    machine = run(f"{poke(0, 200)}; {poke(1, 255)}; {poke(8, 255)}; {poke(16, 1)}")
    assert machine.sound == bytes([200, 15, 0, 0, 0, 0, 0, 0x3F, 31, 0, 0, 0, 0, 0])


def test_buttons_read_low_and_only_with_the_port_as_input(boot):
    for program, expected in (READ_BUTTONS, 0x7A), (READ_BUTTONS.replace("DDRA=0;", ""), 14):
        machine = boot(program)
        machine.set_controls(buttons=0b0101)
        machine.set_controls(buttons=0b1000, port=1)
        machine.run_cycles(100)
        assert machine.registers.b == expected


@pytest.mark.parametrize(("channel", "level"), [(0, -128), (1, 127), (2, 5), (3, -70)])
def test_a_stick_can_be_measured_with_the_comparator(boot, channel, level):
    machine = boot(
        f"ORB={2 * channel + 1}; ldb #$7F; up: incb; stb ORA; lda ORB; bita #$20; bne up"
    )
    machine.set_controls(-128, 127)
    machine.set_controls(5, -70, port=1)
    machine.run_cycles(6000)
    assert machine.registers.b == level & 0xFF
