"""Cartridges of 64 KB. Both banks hold the same code here, and end in their own number.

Their headers differ, so that the debugger tells all of their code apart.
"""

import pytest

from vectrex import LOWER_BANK, EmulationError, Hit, StrictError, Vectrex

BIOS_SETUP = "DDRB={}; DDRA=$FF; ORB=1; ORA=0; ACR=$98; T1L=$7F"
THERE_AND_BACK = "DDRB=$DF; low: inc $C800; DDRB=$9F; high: inc $C800; bra start"


@pytest.fixture
def banked(image):
    def banked(program, lower_year=b"1982", **options):
        built = image(program)
        half = built.rom.ljust(0x7FFF, b"\0")
        return Vectrex(
            half.replace(b"2026", lower_year) + b"\0" + half + b"\1",
            symbols=built.symbols,
            **options,
        )

    return banked


@pytest.mark.parametrize(
    ("program", "on_hardware", "in_vecx"),
    [
        ("nop", 1, 1),
        ("DDRB=$DF", 0, 1),
        ("ORB=$41; DDRB=$DF", 1, 1),
        ("DDRB=$DF; ORB=$41", 1, 1),
        ("ORB=$41; DDRB=$DF; ORB=1", 0, 1),
        (BIOS_SETUP.format(0xDF), 0, 0),
        (BIOS_SETUP.format(0xDF) + "; DDRB=$9F", 1, 0),
        (BIOS_SETUP.format(0xDF) + ";" + BIOS_SETUP.format(0x9F), 1, 1),
        (BIOS_SETUP.format(0xDF).replace("ORA=0", "ORA=1"), 0, 1),
    ],
)
def test_pb6_picks_the_bank_but_vecx_wants_the_bios_setup(banked, program, on_hardware, in_vecx):
    for console, bank in ("typical", on_hardware), ("mame", on_hardware), ("vecx", in_vecx):
        machine = banked(f"{program}; ldb $7FFF", console=console)
        machine.run_cycles(200)
        assert machine.registers.b == machine.bank == bank


def test_an_address_names_one_bank_whichever_is_in(banked):
    machine = banked("DDRB=$DF; ldb $7FFE; stb $C800")
    machine.write(LOWER_BANK + 0x7FFE, b"\7")
    machine.run_cycles(100)
    assert machine.locate(0x7FFE) == LOWER_BANK + 0x7FFE
    assert machine.read(0x7FFE, 2) + machine.read(LOWER_BANK + 0x7FFE, 2) == b"\0\1\7\0"
    assert machine.read(0xC800) == machine.read(0, 0x10000)[0xC800:0xC801] == b"\7"
    with pytest.raises(EmulationError, match="do not fit"):
        machine.read(LOWER_BANK + 0x7FFF, 2)


def test_ram_and_what_strict_mode_knows_of_it_cross_banks(banked):
    machine = banked("clr $C800; DDRB=$DF; inc $C800; inc $C801; inc $C802", strict=True)
    machine.run_cycles(13)
    machine.write(0xC801, b"\5")
    with pytest.raises(StrictError, match=r"of the lower bank: read of RAM at \$C802") as caught:
        machine.run_cycles(100)
    assert caught.value.pc > LOWER_BANK
    assert machine.read(0xC800, 2) == b"\1\6"


def test_hooks_tell_the_banks_apart(banked):
    machine = banked(THERE_AND_BACK)
    low, high = machine.address("low"), machine.address("high")
    machine.set_breakpoint(low)
    machine.set_stamp(LOWER_BANK + high)
    machine.set_stamp(LOWER_BANK + low)
    machine.start_profile()
    assert machine.run_cycles(29) is None
    spent = machine.stop_profile()
    assert (spent[LOWER_BANK + low], spent[high], low in spent) == (7, 7, False)
    assert machine.take_stamps() == [(LOWER_BANK + low, 6)]

    machine.set_breakpoint(LOWER_BANK + low)
    machine.set_watchpoint(0xC800)
    assert [machine.run_cycles(100) for _ in range(3)] == [
        Hit("break", LOWER_BANK + low, LOWER_BANK + low),
        Hit("watch", 0xC800, LOWER_BANK + low),
        Hit("watch", 0xC800, high),
    ]


def test_what_the_banks_begin_with_in_common_is_one_place(banked):
    machine = banked(THERE_AND_BACK, lower_year=b"2026")
    low = machine.address("low")
    machine.write(low, b"\x7f")  # CLR in place of INC
    machine.set_breakpoint(low)
    assert machine.run_cycles(100) == Hit("break", low, low)
    assert (machine.bank, machine.locate(low), machine.locate(0x7FFF)) == (0, low, 0x17FFF)
    machine.step()
    assert machine.read(0xC800) == b"\0"


@pytest.mark.parametrize(("cycles", "bank"), [(13, 0), (26, 1)])
def test_a_snapshot_holds_the_bank(banked, cycles, bank):
    original, copy = banked(THERE_AND_BACK), banked(THERE_AND_BACK)
    original.run_cycles(cycles)
    copy.run_cycles(29 * 5 + 39 - cycles)
    assert copy.bank != bank
    copy.restore(original.snapshot())
    assert copy.bank == bank
    for machine in original, copy:
        machine.run_cycles(100)
    assert copy.snapshot() == original.snapshot()
