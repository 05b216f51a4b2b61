"""The smart cartridge, on a strict console."""

import random

import numpy as np
import pytest

from hero_py import Control
from hero_tools.solid.cartridge import SmartCartridge

FRAME = 30_000


def scribble(seed, count, reach=127):
    """Lines of any length up to `reach`, some joined end to end."""
    dice = np.random.default_rng(seed)
    points = dice.integers(-127, 128, (count + 1, 2))
    ends = (points + dice.integers(2, reach, points.shape) * np.sign(-points - 0.5)).clip(-127, 127)
    for n in range(1, count, 3):
        points[n] = np.where(ends[n - 1] == ends[n], points[n], ends[n - 1])
    return np.hstack([points, ends, dice.choice([47, 79, 127], (count + 1, 1))])[:count] * 1.0


def shown(lines, strokes, tolerance=1.5):
    """For each line, whether strokes of its brightness pass through five points of it."""
    spots = np.linspace(lines[:, :2], lines[:, 2:4], 5) @ (1, 1j)
    start, end = strokes[:, :2] @ (1, 1j), strokes[:, 2:4] @ (1, 1j) + 1e-9
    along = ((spots[..., None] - start) / (end - start)).real.clip(0, 1)
    near = abs(spots[..., None] - start - along * (end - start)) < tolerance
    return (near & (lines[:, 4:] == strokes[:, 4])).any(axis=2).all(axis=0)


@pytest.mark.parametrize("console", ["typical", "vecx", "mame"])
def test_the_beam_draws_the_lines_and_no_others(console):
    cartridge, lines = SmartCartridge(console, strict=True), scribble(1, 30)
    cartridge.run_frame()
    assert len(cartridge.strokes()) == 0
    assert cartridge.offer(lines)
    for _ in range(2):
        cartridge.run_frame()
        assert shown(lines, cartridge.strokes()).all()
        assert shown(cartridge.strokes(), lines).all()


def test_the_controller_comes_back():
    cartridge = SmartCartridge(strict=True)
    for controls in [*Control, Control.UP | Control.LEFT | 0xF0, 0]:
        assert cartridge.run_frame(controls) == controls


@pytest.mark.parametrize("reach", [4, 30, 127, 254])
def test_over_the_budget_the_last_lines_go_and_50_hz_holds(reach):
    cartridge = SmartCartridge(strict=True)
    for seed in range(10):
        lines = scribble(seed, 400, reach)
        cartridge.offer(lines)
        cartridge.run_frame()
        assert shown(lines[: cartridge.offered], cartridge.strokes()).all()
        assert shown(cartridge.strokes(), lines[: cartridge.offered]).all()
        assert 0.85 * FRAME < cartridge.emulator.busy_cycles < FRAME
        assert cartridge.emulator.frame_cycles == pytest.approx(FRAME, abs=30)


@pytest.mark.parametrize("console", ["typical", "vecx", "mame"])
def test_120_scattered_lines_of_mixed_brightness_hold_50_hz(console):
    cartridge = SmartCartridge(console, strict=True)
    cartridge.offer(scribble(1, 400, 80))
    cartridge.run_frame()
    assert cartridge.offered >= 120
    assert cartridge.emulator.frame_cycles <= FRAME


def test_a_page_of_the_cheapest_lines_holds_50_hz():
    cartridge = SmartCartridge(strict=True)
    cartridge.offer(np.array([(n % 2, n - 127, 1 - n % 2, n - 126, 127) for n in range(254)]))
    cartridge.run_frame()
    assert cartridge.offered == 254
    assert cartridge.emulator.frame_cycles == pytest.approx(FRAME, abs=30)


def test_a_second_offer_waits_until_the_first_is_taken():
    cartridge = SmartCartridge()
    assert cartridge.offer(scribble(1, 5))
    assert not cartridge.offer(scribble(2, 5))
    cartridge.run_frame()
    assert shown(scribble(1, 5), cartridge.strokes()).all()
    assert cartridge.offer(scribble(2, 5))


def test_a_frame_is_never_half_written(monkeypatch):
    """The console runs on, for any time, between one byte and the next."""
    cartridge, dice = SmartCartridge(strict=True), random.Random(1)
    console, frames = cartridge.emulator, {}
    write = console.write

    def run(most):
        console.run_cycles(dice.randrange(most))
        frames[console.frames] = cartridge.strokes()

    def write_slowly(address, data):
        pace = dice.choice([1, 10, 100, 1000])
        for offset, byte in enumerate(data):
            run(pace)
            write(address + offset, bytes([byte]))

    monkeypatch.setattr(console, "write", write_slowly)
    for row in range(-100, 100, 4):
        picture = np.array([(x, row, x + 3, row, 127) for x in range(-120, 120, 6)])
        while not cartridge.offer(picture):
            run(3000)
    rows = [np.rint(strokes[:, 1]).tolist() for strokes in frames.values() if len(strokes)]
    assert all(len(frame) == 40 and len(set(frame)) == 1 for frame in rows)
    assert len({frame[0] for frame in rows}) >= 48
