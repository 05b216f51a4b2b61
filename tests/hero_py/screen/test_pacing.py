import math

import pytest

from hero_py.screen.pacing import beats


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds + 0.001  # No sleep ends on time.


@pytest.mark.parametrize("hertz", [24, 30, 50, 60, 75, 144])
def test_a_minute_holds_3000_steps_on_a_monitor_that_blocks_until_its_refresh(hertz):
    clock, steps = Clock(), 0
    for due in beats(clock, clock.sleep):
        if clock.now >= 60:
            break
        steps += due
        clock.now = math.ceil((clock.now + 0.003) * hertz) / hertz
    assert steps == pytest.approx(3000, abs=3)


def test_the_game_does_not_race_after_a_stall():
    clock = Clock()
    pace = beats(clock, clock.sleep)
    next(pace)
    clock.now += 10
    assert [next(pace) for _ in range(50)] == [1] * 50
    assert clock.now == pytest.approx(11, abs=0.03)
