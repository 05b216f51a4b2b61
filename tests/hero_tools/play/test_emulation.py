"""What `hero emulate` shows and plays of cartridges that keep time in different ways."""

import pygame
import pytest

from hero_tools.play.emulation import Emulation
from hero_tools.play.tube import Ports
from vectrex import Vectrex

HEADER = b"g GCE 2026\x80\x00\x00\x00"
BRIGHT = "8660 9701 8604 9700 8601 9700 86CE 970C 86FF 970A"  # with ZERO off and the beam lit
# A stroke at the rate in $C800, which then goes up by one, and a wait of about 1,300 cycles.
STROKE = "7CC800 B6C800 9701 0F05 5F 5A 26FD"
RESTART = "CC3075 DD08"
WAIT = "8620 950D 27FC"


def looping(*parts):
    body = bytes.fromhex("".join(parts))
    code = bytes.fromhex(BRIGHT) + body + bytes([0x20, 256 - len(body) - 2])
    return Emulation(Vectrex(HEADER + code, ram=bytes(1024)))


def lines_shown(emulation, times):
    counts = []
    for _ in range(times):
        emulation.advance()
        counts.append(len(emulation.picture()))
    return counts


def test_a_frame_of_any_ordinary_length_is_shown_whole_and_alone():
    assert set(lines_shown(looping(RESTART, STROKE * 3, WAIT), 30)[15:]) == {3}
    slow = looping(RESTART, STROKE * 2, "8E2000 301F 26FC")  # 65,000 cycles
    assert set(lines_shown(slow, 30)[15:]) == {2}


@pytest.mark.parametrize("timer", [RESTART, ""], ids=["paces samples", "unused"])
def test_without_frames_all_that_was_drawn_lately_is_shown(timer):
    emulation = looping(timer, STROKE)
    assert all(44 <= count <= 47 for count in lines_shown(emulation, 400)[1:])


def test_sound_comes_with_its_time_within_the_step():
    emulation = looping("8606 9700", "7CC800 B6C800 9701 5F 5A 26FD")
    for _ in range(3):
        _, writes = emulation.advance()
        assert {register for _, register, _ in writes} == {16}
        assert 0 <= writes[0][0] < 1400 < 28_600 < writes[-1][0] < 30_010


def test_each_controller_has_its_own_keys():
    class Console(dict):
        def set_controls(self, x, y, buttons, port):
            self[port] = x, y, buttons

    ports, console = Ports(), Console()
    for key in pygame.K_LEFT, pygame.K_s, pygame.K_i, pygame.K_0:
        ports.handle(pygame.Event(pygame.KEYDOWN, key=key))
    ports.apply(console)
    assert console == {0: (-128, 0, 0b0010), 1: (0, 127, 0b1000)}


def test_a_second_gamepad_is_controller_2(monkeypatch):
    class Pad(int):
        def get_instance_id(self):
            return 10 + self

    monkeypatch.setattr(pygame.joystick, "Joystick", Pad)
    ports, controls = Ports(), []
    for index in 0, 1:
        ports.handle(pygame.Event(pygame.JOYDEVICEADDED, device_index=index))
    ports.handle(pygame.Event(pygame.JOYAXISMOTION, instance_id=11, axis=0, value=0.5))
    machine = looping(WAIT).machine
    monkeypatch.setattr(machine, "set_controls", lambda *given: controls.append(given))
    ports.apply(machine)
    assert controls == [(0, 0, 0, 0), (64, 0, 0, 1)]
