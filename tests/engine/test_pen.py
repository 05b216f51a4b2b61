"""The driver and the beam model together, judged by what the emulated beam draws."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest

CALIBRATED = ["typical", "vecx", "mame"]
BOX = [[(-3, -4), (-3, 4), (3, 4), (3, -4), (-3, -4)]]


def drawn(machine):
    return machine.vectors / [128, 128, 128, 128, 1]


def worst_miss(asked, lines):
    """How far a stroke's end is from where it was asked. A stroke may come in several pieces."""
    asked, row, worst = np.array(asked), 0, 0
    for stroke in asked:
        start, end = complex(*stroke[:2]), complex(*stroke[2:4])
        length, first, gone = abs(end - start), row, 0
        while True:
            piece = abs(complex(*lines[row][2:4]) - complex(*lines[row][:2]))
            assert lines[row][4] == stroke[4]
            gone, row = gone + piece, row + 1
            if length - gone < max(piece / 2, 0.18 * length if length < 60 else 0, 4):
                break
        misses = complex(*lines[first][:2]) - start, complex(*lines[row - 1][2:4]) - end
        worst = max(worst, *map(abs, misses))
    assert row == len(lines)
    return worst


def scribble(rng, width, height, paths=3, points=6):
    """Polylines in units or sixteenths, with no stroke too short to see."""

    fine = rng.choice([1, 16])

    def path():
        route = []
        while len(route) < 2 or (len(route) < points and rng.random() < 0.8):
            point = tuple(rng.randint(-fine * side, fine * side) / fine for side in (width, height))
            if not route or math.dist(point, route[-1]) > 1:
                route.append(point)
        return route

    return [path() for _ in range(rng.randint(1, paths))]


def cave(rng):
    """Chains of long floors, walls, slopes and cut corners."""
    chains = []
    for _ in range(rng.randint(1, 4)):
        chain = [(rng.randint(-120, 120), rng.randint(-100, 100))]
        for _ in range(rng.randint(1, 30)):
            reach = rng.choice([8, 20, 60, 240])
            dx, dy = rng.choice([(1, 0), (0, 1), (1, 1)])
            x = chain[-1][0] + dx * rng.randint(-reach, reach)
            y = chain[-1][1] + dy * rng.randint(-reach, reach)
            point = max(-120, min(120, x)), max(-100, min(100, y))
            if math.dist(point, chain[-1]) >= 2:
                chain.append(point)
        chains.append(chain)
    return [*chains, [(-120, -100), (120, -100)]]


@pytest.mark.parametrize("console", CALIBRATED)
def test_sprites_land_within_a_unit(drawing, rounds, console):
    rng = random.Random(1)
    for _ in range(rounds):
        pen = drawing(console)
        for _ in range(8):
            size = rng.choice([4, 12, 30, 100])
            x, y = (rng.randint(size - 127, 127 - size) for _ in "xy")
            pen.intensity(rng.choice([0x3F, 0x5F, 0x7F]))
            pen.shape(scribble(rng, size, size), x, y, rng.random() < 0.5)
        assert worst_miss(pen.asked, drawn(pen.run(console))) <= 1


@pytest.mark.parametrize("console", CALIBRATED)
def test_rows_of_twenty_letters_land_within_a_unit(drawing, rounds, console):
    rng = random.Random(2)
    for _ in range(rounds):
        pen, advance, left = drawing(console), rng.randint(5, 12), rng.choice([0, 3, 3])

        def letter(left=left):
            return [[(x + left, y) for x, y in path] for path in scribble(rng, 3, 4, 2)]

        pen.shape(letter(), -122, rng.randint(-122, 122), advance=advance)
        for _ in range(19):
            pen.follow([] if rng.random() < 0.05 else letter(), advance)
        lines = drawn(pen.run(console))
        assert len(lines) == len(pen.asked)
        assert worst_miss(pen.asked, lines) <= 1


@pytest.mark.parametrize("console", CALIBRATED)
def test_caves_land_within_a_unit(drawing, rounds, console):
    rng = random.Random(3)
    for _ in range(rounds):
        pen = drawing(console)
        pen.shape(cave(rng), rng.choice([0, 7]), 0, rng.random() < 0.5, uniform=False)
        assert worst_miss(pen.asked, drawn(pen.run(console))) <= 1


@pytest.mark.parametrize("console", CALIBRATED)
def test_lines_land_within_a_unit(drawing, rounds, console):
    rng = random.Random(4)
    for _ in range(rounds):
        pen = drawing(console)
        pen.move(-127, 127)
        pen.line(127, -127)
        for _ in range(60):
            reach = rng.choice([10, 33, 130, 254])
            x, y = (max(-127, min(127, at + rng.randint(-reach, reach))) for at in (pen.x, pen.y))
            if (x, y) != (pen.x, pen.y):
                rng.choice([pen.line] * 6 + [pen.move])(x, y)
        assert worst_miss(pen.asked, drawn(pen.run(console))) <= 1


@pytest.mark.parametrize("console", CALIBRATED)
def test_a_line_goes_on_from_any_shape(drawing, rounds, console):
    rng = random.Random(9)
    for _ in range(rounds):
        pen = drawing(console)
        for _ in range(8):
            [path] = scribble(rng, 6, 6, 1)
            looped = [(0, 0), (0, 8), *path, (0, -8), (0, 0)]
            x, y, mirrored = rng.randint(-80, 80), rng.randint(-80, 80), rng.random() < 0.5
            pen.shape([rng.choice([path, looped])], x, y, mirrored, advance=rng.choice([0, 0, 9]))
            pen.line(x + rng.randint(15, 40), y + rng.randint(-40, 40))
        assert worst_miss(pen.asked, drawn(pen.run(console))) <= 1


@pytest.mark.parametrize("console", ["vecx", "mame"])
def test_the_default_build_keeps_caves_within_five_units_elsewhere(drawing, rounds, console):
    rng = random.Random(5)
    for _ in range(rounds):
        pen = drawing()
        pen.shape(cave(rng), mirrored=rng.random() < 0.5, uniform=False)
        here, there = drawn(pen.run()), drawn(pen.run(console))
        asked = np.array(pen.asked)[:, :4].reshape(-1, 2)
        for true, seen in zip(here[:, :4].reshape(-1, 2), there[:, :4].reshape(-1, 2), strict=True):
            nearest = asked[np.hypot(*(asked - true).T).argmin()]
            assert math.dist(nearest if math.dist(nearest, true) <= 1 else true, seen) <= 5


@pytest.mark.parametrize("console", ["vecx", "mame"])
def test_the_default_build_keeps_sprites_and_letters_closed_elsewhere(drawing, rounds, console):
    rng = random.Random(6)
    for _ in range(rounds):
        ring = scribble(rng, 20, 20, 1, 12)[0]
        pen = drawing()
        pen.shape(BOX, -100, 100, advance=9)
        pen.follow([[*ring, ring[0]]], 9)
        lines = drawn(pen.run(console))
        assert lines[0][:2] == pytest.approx(lines[3][2:4], abs=0.01)
        assert lines[4][:2] == pytest.approx(lines[-1][2:4], abs=0.01)


def test_a_shape_of_very_many_strokes(drawing):
    pen = drawing()
    pen.shape([[(n / 2 - 70, n % 2 * 6) for n in range(280)]])
    assert worst_miss(pen.asked, drawn(pen.run())) <= 1


def test_any_shape_may_be_followed(drawing):
    pen = drawing()
    pen.shape(BOX, -90, 20)
    pen.follow(BOX, 30)
    pen.intensity(0x7F)
    pen.follow([[(0, 0), (40, 0), (40, 9)]], 50, uniform=False)
    pen.follow(BOX, 0)
    assert worst_miss(pen.asked, drawn(pen.run())) <= 1


def test_long_runs_are_zeroed(drawing):
    pen = drawing()
    pen.shape(BOX, -120, 0, advance=6)
    for _ in range(39):
        pen.follow(BOX, 6)
    pen.move(-120, 50)
    for x in range(-116, 120, 4):
        pen.line(x, 50 + x % 8)
    pen.shape([[(x, x % 8 - 60) for x in range(-120, 120, 4)]], uniform=False)
    assert pen.run().beam_stats.longest_run < 6500


def test_a_worn_console_keeps_strict_manners_and_its_picture(drawing):
    rng = random.Random(7)
    pen = drawing("worn")
    pen.shape(cave(rng), uniform=False)
    pen.shape(BOX, 50, 50, advance=8)
    pen.follow(BOX, 8)
    pen.move(0, 0)
    for x, y in pairwise([20, 90, -127, 127]):
        pen.line(x, y)
    assert len(pen.run("worn").vectors) == len(pen.run().vectors)
