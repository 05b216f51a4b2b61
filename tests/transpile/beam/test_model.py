"""The beam model on its own. tests/engine runs its commands on the emulator."""

import math
import random
from itertools import pairwise

import pytest

from transpile.beam import Calibration, encode
from transpile.errors import SourceError

TYPICAL = Calibration()


def signed(byte):
    return byte - 256 * (byte > 127)


def cave_ramps(commands):
    """Each ramp of a cave: whether it is lit, its timer count and its speed."""
    at = 2
    while commands[at]:
        for index in range(1 + (commands[at] & 0x7F)):
            count, y, x = commands[at + 1 + 3 * index :][:3]
            yield index > 0, count * (2 if index else 1), math.hypot(signed(x), signed(y))
        at += 4 + 3 * (commands[at] & 0x7F)


@pytest.mark.parametrize("shortest", [1.5, 3, 10])
@pytest.mark.parametrize("calibration", [TYPICAL, Calibration(96, 0), Calibration(160, 3)])
def test_a_caves_strokes_are_equally_bright_and_above_the_dwell_floor(shortest, calibration):
    rng = random.Random(1)
    for _ in range(20):
        chain = [(-120, 0), (120, 0), (120, shortest)]
        while len(chain) < 30:
            reach = rng.choice([6, 30, 120])
            point = tuple(max(-127, min(127, at + rng.randint(-reach, reach))) for at in chain[-1])
            if math.dist(point, chain[-1]) >= shortest:
                chain.append(point)
        ramps = list(cave_ramps(encode([chain], 0, calibration, uniform=False)))
        speeds = [speed for lit, _, speed in ramps if lit]
        assert max(speeds) <= 2 * min(speeds)
        assert min(count for _, count, _ in ramps) >= 8


def test_a_cave_takes_about_three_bytes_a_stroke_and_a_sprite_two():
    xs = [-120, -90, -84, -20, -10, 40, 46, 100, 120]
    floor = [(x, -60 - 8 * (n // 2 % 2)) for n, x in enumerate(xs)]
    roof = [(x, -y) for x, y in floor]
    assert len(encode([floor, roof], 0, TYPICAL, uniform=False)) <= 3 + 4 * 4 + 16 * 3
    zigzag = [(n, n % 2 * 9) for n in range(11)]
    assert len(encode([zigzag], 0, TYPICAL, uniform=True)) == 5 + 10 * 2


def test_nothing_is_merged_or_dropped():
    straight = [(x, 0) for x in range(0, 60, 10)]
    ramps = cave_ramps(encode([straight, straight], 0, TYPICAL, uniform=False))
    assert sum(lit for lit, _, _ in ramps) == 2 * len(list(pairwise(straight)))


@pytest.mark.parametrize("tail", [n / 4 for n in range(65)])
def test_short_and_long_lines_share_one_unit(tail):
    unit, short, gain = Calibration(tail=tail).line_counts()
    assert gain * (short + tail) == unit + tail == pytest.approx(128, abs=0.5)
    assert short >= 8


def test_a_calibration_from_delays():
    assert Calibration.from_delays(1.5, 11, 14) == TYPICAL
    assert Calibration.from_delays(0, 0, 0, offset=2.2) == Calibration(tail=0, zero_offset=2)
    assert Calibration.from_delays(3, 9, 9, 2, reference_sign=1).zero_offset == -2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Calibration(scale=10), "scale must be 96 to 160, not 10"),
        (lambda: Calibration(tail=math.nan), "tail must be 0 to 16"),
        (lambda: Calibration(zero_offset=99), "zero_offset must be -16 to 16"),
        (lambda: encode([[(0, 0), (128, 0)]], 0, TYPICAL, True), "within 127 units"),
        (lambda: encode([], 2.5, TYPICAL, True), "whole number"),
    ],
)
def test_what_cannot_be_drawn_is_refused(make, cause):
    with pytest.raises(SourceError, match=cause):
        make()
