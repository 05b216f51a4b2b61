"""The cost model against the emulator, and the driver's prices."""

import random

import pytest

from transpile.beam import FRAME_OVERHEAD, Calibration, Meter, cost, encode

BOX = [[(-3, -4), (-3, 4), (3, 4), (3, -4), (-3, -4)]]


def measured(pen):
    machine = pen.run()
    machine.set_stamp("first")
    machine.set_stamp("frame_drawn")
    machine.run_frame()
    (_, first), (_, last) = machine.take_stamps()
    return last - first


def random_call(pen, rng):
    def place(reach):
        return rng.randint(-reach, reach), rng.randint(-reach, reach)

    def paths(reach):
        return [[place(reach) for _ in range(rng.randint(2, 7))] for _ in range(rng.randrange(3))]

    match rng.randrange(6):
        case 0:
            pen.intensity(rng.choice([0x3F, 0x5F]))
        case 1:
            pen.shape(paths(rng.choice([5, 9, 50])), *place(60), rng.random() < 0.5)
        case 2:
            pen.shape(paths(100), mirrored=rng.random() < 0.5, uniform=False)
        case 3:
            size = rng.choice([4, 4, 7])
            pen.shape(paths(size), -100, 9, advance=9)
            for _ in range(rng.randrange(16)):
                pen.follow(paths(size), 9)
        case 4:
            pen.move(*place(100))
            for _ in range(rng.randrange(16)):
                rng.choice([pen.line, pen.line, pen.move])(*place(rng.choice([15, 15, 127])))
        case 5:
            pen.turned(paths(12), *place(100), rng.randrange(256), rng.randint(8, 64))


def test_the_meter_is_within_two_percent_of_the_emulator(drawing, rounds):
    rng = random.Random(1)
    for _ in range(2 * rounds):
        pen = drawing()
        for _ in range(rng.randint(1, 5)):
            random_call(pen, rng)
        meter = Meter(pen.calibration)
        for name, *arguments in pen.calls:
            getattr(meter, name)(*arguments)
        assert meter.finish() == pytest.approx(measured(pen), rel=0.02)


def test_the_cost_of_one_shape(drawing):
    pen = drawing()
    before = measured(pen)
    pen.shape(BOX, 10, 10)
    expected = cost(encode(BOX, 0, Calibration(), True), Calibration())
    assert measured(pen) - before == pytest.approx(expected, rel=0.02)
    assert expected <= 505


def zigzag(strokes):
    return [[(n, n % 2 * 10) for n in range(strokes + 1)]]


def test_a_short_chained_stroke_takes_34_cycles(drawing):
    def between_two_shapes(strokes):
        pen = drawing()
        pen.shape(zigzag(strokes))
        pen.shape(BOX)
        return measured(pen)

    assert between_two_shapes(40) - between_two_shapes(12) == 28 * 34


def test_30_shapes_of_20_short_strokes_hold_50_hz(drawing):
    pen = drawing()
    for index in range(30):
        pen.shape(zigzag(20), index % 6 * 40 - 115, index // 6 * 40 - 90)
        pen.code += [" nop"] * 20  # as a game's own loop would take
    machine = pen.run()
    assert len(machine.vectors) == 600
    assert machine.frame_cycles <= 30_000


def test_sixteen_turning_shapes_leave_time_for_a_game(drawing):
    rock = [[(12, 0), (7, 9), (0, 12), (-9, 8), (-12, 0), (-6, -7), (0, -12), (9, -9), (12, 0)]]
    pen = drawing()
    for index in range(16):
        pen.turned(rock, index * 13 - 100, 100 - index * 13, index * 16, 16 + index * 3)
    assert pen.run().busy_cycles < 27_500


def test_the_frame_overhead(drawing):
    pen = drawing()
    pen.code = [" ldx #100", " leax -1,x", " bne *-2"]
    machine = pen.run()
    assert machine.busy_cycles - measured(pen) == pytest.approx(FRAME_OVERHEAD, abs=50)
