"""The cost model against the emulator, and the driver's prices."""

import random

import pytest

from transpile.beam import FRAME_OVERHEAD, Calibration, Meter, cost, encode

BOX = [[(-3, -4), (-3, 4), (3, 4), (3, -4), (-3, -4)]]


def measured(pen):
    machine = pen.run()
    machine.set_stamp("first")
    machine.set_stamp("last")
    machine.run_frame()
    (_, first), (_, last) = machine.take_stamps()
    return last - first


def random_call(pen, rng):
    def place(reach):
        return rng.randint(-reach, reach), rng.randint(-reach, reach)

    def paths(reach):
        return [[place(reach) for _ in range(rng.randint(2, 7))] for _ in range(rng.randrange(3))]

    match rng.randrange(5):
        case 0:
            pen.intensity(rng.choice([0x3F, 0x5F]))
        case 1:
            pen.shape(paths(rng.choice([9, 50])), *place(60), rng.random() < 0.5)
        case 2:
            pen.shape(paths(100), mirrored=rng.random() < 0.5, uniform=False)
        case 3:
            pen.shape(paths(4), -100, 9, advance=9)
            for _ in range(rng.randrange(16)):
                pen.follow(paths(4), 9)
        case 4:
            pen.move(*place(100))
            for _ in range(rng.randrange(16)):
                rng.choice([pen.line, pen.line, pen.move])(*place(rng.choice([15, 15, 127])))


def test_the_meter_is_within_two_percent_of_the_emulator(drawing, rounds):
    rng = random.Random(1)
    for _ in range(2 * rounds):
        pen = drawing()
        for _ in range(rng.randint(1, 5)):
            random_call(pen, rng)
        pen.intensity(1)
        meter = Meter(pen.calibration)
        for name, *arguments in pen.calls:
            getattr(meter, name)(*arguments)
        assert meter.cycles == pytest.approx(measured(pen), rel=0.02)


def test_the_cost_of_one_shape(drawing):
    pen = drawing()
    before = measured(pen)
    pen.shape(BOX, 10, 10)
    assert measured(pen) - before == cost(encode(BOX, 0, Calibration(), True), Calibration()) <= 505


def test_a_short_chained_stroke_takes_50_cycles():
    def zigzag(strokes):
        paths = [[(n, n % 2 * 8) for n in range(strokes + 1)]]
        return cost(encode(paths, 0, Calibration(), True), Calibration())

    assert zigzag(30) - zigzag(10) <= 20 * 50


def test_the_frame_overhead(drawing):
    pen = drawing()
    pen.code = [" ldx #100", " leax -1,x", " bne *-2"]
    machine = pen.run()
    assert machine.busy_cycles - measured(pen) == pytest.approx(FRAME_OVERHEAD + 130, abs=50)
