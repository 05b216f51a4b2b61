"""Start-up, the frame timer, the controller and the sound chip."""

import random
from itertools import product

import pytest

import hero_engine
from transpile.asm import FLAT, assemble, link
from vectrex import CONSOLES


@pytest.mark.parametrize("console", CONSOLES)
def test_every_control_arrives_on_its_own_frame(drawing, console):
    machine = drawing().run(console)
    across = {-128: 1, -70: 1, -60: 0, 0: 0, 60: 0, 70: 2, 127: 2}
    along = {-128: 8, -60: 0, 60: 0, 127: 4}
    for x, y, buttons in product(across, along, (0, 1, 2, 4, 8, 15)):
        machine.set_controls(x, y, buttons)
        machine.set_controls(-128, 127, 5, port=1)
        machine.run_frame()
        assert machine.read("_controller")[0] == across[x] | along[y] | buttons << 4


def test_sound_registers_reach_the_chip(drawing):
    machine, rng = drawing().run(), random.Random(1)
    registers = bytearray([1, 2, 3, 4, 5, 6, 7, 0x3F, 9, 10, 11])
    for _ in range(50):
        assert machine.sound == registers + bytes(3)
        for index in rng.sample(range(11), rng.randrange(12)):
            registers[index] = rng.randrange(16)
        machine.write("sound", registers)
        machine.run_frame()


def test_frames_come_at_50_hz_and_cost_little(drawing):
    machine = drawing().run()
    assert 29_985 <= machine.frame_cycles <= 30_015
    assert machine.busy_cycles <= 980


def test_a_late_frame_still_lets_the_stick_settle(drawing):
    for loops in range(3620, 3680):
        pen = drawing()
        pen.code += [f" ldx #{loops}", " leax -1,x", " bne *-2"]
        machine = pen.run()
    assert machine.frame_cycles > 30_100


def test_power_on_ram_does_not_matter_and_the_high_score_is_left_alone(drawing):
    pen = drawing()
    pen.shape([[(0, 0), (9, 9)]], 20, 20)
    noise = random.Random(2).randbytes(1024)
    clean, dirty = pen.run(ram=bytes(1024)), pen.run(ram=noise)
    assert dirty.read(0xC800, 896) == clean.read(0xC800, 896)
    assert dirty.read(0xCB80, 128) == noise[896:]
    assert (dirty.vectors == clean.vectors).all()


@pytest.mark.parametrize(
    ("title", "shown"),
    [("H.e.r.o.", b"H.E.R.O."), ('é"\n rts', b' "  RTS'), ("T", b" T "), ("x" * 99, b"X" * 19)],
)
def test_the_header_holds_any_title_as_text(title, shown):
    boot = assemble("boot rts\n export boot", "boot")
    rom = link([boot, assemble(hero_engine.header(title), "header")], FLAT).rom
    assert rom.startswith(b"g GCE 2027\x80")
    assert rom[17:].startswith(shown + b"\x80")
    assert rom[17 + len(shown) + 5 :].startswith(b"HOLD 4 TO CALIBRATE\x80\0\x7e")


def test_the_drivers_stay_small(drawing):
    sizes = drawing().link().sizes
    del sizes["program"]
    assert sum(sum(sections.values()) for sections in sizes.values()) <= 1900
