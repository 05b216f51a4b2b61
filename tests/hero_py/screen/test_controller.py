import pygame
import pytest

from hero_py import Control
from hero_py.screen import Controller


@pytest.fixture
def pad():
    return Controller()


def send(pad, kind, **details):
    pad.handle(pygame.Event(kind, {"instance_id": 7} | details))


def test_a_key_counts_for_as_long_as_it_is_held(pad):
    send(pad, pygame.KEYDOWN, key=pygame.K_UP)
    send(pad, pygame.KEYDOWN, key=pygame.K_s)
    assert [pad.read(), pad.read()] == [Control.UP | Control.DYNAMITE] * 2
    send(pad, pygame.KEYUP, key=pygame.K_UP)
    assert pad.read() == Control.DYNAMITE


def test_a_tap_shorter_than_a_frame_counts_once(pad):
    send(pad, pygame.KEYDOWN, key=pygame.K_SPACE)
    send(pad, pygame.KEYUP, key=pygame.K_SPACE)
    assert [pad.read(), pad.read()] == [Control.LASER, 0]


def test_a_release_shorter_than_a_frame_counts_too(pad):
    send(pad, pygame.KEYDOWN, key=pygame.K_s)
    pad.read()
    for kind in (pygame.KEYUP, pygame.KEYDOWN, pygame.KEYUP):
        send(pad, kind, key=pygame.K_s)
    assert [pad.read(), pad.read(), pad.read()] == [0, Control.DYNAMITE, 0]


def test_two_keys_for_one_button_do_not_let_each_other_go(pad):
    send(pad, pygame.KEYDOWN, key=pygame.K_a)
    pad.read()
    send(pad, pygame.KEYDOWN, key=pygame.K_SPACE)
    send(pad, pygame.KEYUP, key=pygame.K_a)
    assert pad.read() == Control.LASER


def test_a_gamepad_stick_is_analog_and_gives_a_direction_past_half_way(pad):
    send(pad, pygame.JOYAXISMOTION, axis=0, value=0.25)
    send(pad, pygame.JOYAXISMOTION, axis=1, value=-1)
    assert pad.read() == Control.UP
    assert pad.stick() == (32, 127)


def test_keys_lean_the_analog_stick_all_the_way_past_a_resting_gamepad(pad):
    send(pad, pygame.JOYAXISMOTION, axis=0, value=0.03)
    send(pad, pygame.KEYDOWN, key=pygame.K_LEFT)
    pad.read()
    assert pad.stick() == (-128, 0)


def test_a_joystick_of_unknown_layout_works_by_hat_and_first_buttons(pad):
    send(pad, pygame.JOYHATMOTION, hat=0, value=(1, -1))
    send(pad, pygame.JOYBUTTONDOWN, button=1)
    assert pad.read() == Control.RIGHT | Control.DOWN | Control.DYNAMITE


def test_a_gamepad_with_no_hat_steers_by_its_buttons(pad):
    send(pad, pygame.JOYBUTTONDOWN, button=11)
    send(pad, pygame.JOYBUTTONDOWN, button=14)
    assert pad.read() == Control.UP | Control.RIGHT


def test_a_gamepad_that_is_pulled_out_lets_go_of_everything(pad):
    send(pad, pygame.JOYBUTTONDOWN, button=0)
    send(pad, pygame.JOYAXISMOTION, axis=0, value=1)
    send(pad, pygame.KEYDOWN, key=pygame.K_UP)
    assert pad.read() == Control.LASER | Control.RIGHT | Control.UP
    send(pad, pygame.JOYDEVICEREMOVED)
    assert pad.read() == Control.UP
    assert pad.stick() == (0, 127)
