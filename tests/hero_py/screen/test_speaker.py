import numpy as np
import pytest

from hero_py.screen.speaker import BACKLOG, FRAME_SAMPLES, PATIENCE, SAMPLE_RATE, Speaker


def tone(period):
    return bytes([period, 0, 0, 0, 0, 0, 0, 0b111110, 15, 0, 0])


def listen(speaker, samples):
    frames = [speaker.next_frame() for _ in range(samples // FRAME_SAMPLES)]
    return np.frombuffer(b"".join(frames), np.int16).astype(int)


def half_waves(sound):
    return np.diff(np.flatnonzero(np.diff(sound > np.mean(sound))))


def test_a_late_frame_leaves_no_gap_in_the_wave():
    speaker = Speaker()
    parts = []
    for frames in [1] * 9 + [3, 1, 0, 0, 2, 1]:
        speaker.play(tone(213))
        parts.append(listen(speaker, frames * FRAME_SAMPLES))
    lengths = half_waves(np.concatenate(parts[8:]))
    assert abs(lengths - SAMPLE_RATE / 440 / 2).max() < 1.5


def test_a_game_that_stops_falls_silent():
    speaker = Speaker()
    speaker.play(tone(213))
    assert np.ptp(listen(speaker, (PATIENCE + 1) * FRAME_SAMPLES)[-FRAME_SAMPLES:]) > 5000
    assert not listen(speaker, SAMPLE_RATE // 2)[-FRAME_SAMPLES:].any()


def test_a_backlog_is_dropped_so_that_sound_keeps_up_with_the_picture():
    speaker = Speaker()
    for _ in range(100):
        speaker.play(tone(213))
    speaker.play(tone(50))
    last = listen(speaker, BACKLOG * FRAME_SAMPLES)[-FRAME_SAMPLES:]
    assert half_waves(last).max() < 14


def test_what_a_frame_wrote_goes_on_while_the_next_is_late():
    speaker = Speaker()
    speaker.play(tone(213), [(15_000, 0, 50)])
    assert half_waves(listen(speaker, 3 * FRAME_SAMPLES)[-FRAME_SAMPLES:]).max() < 14


def test_muted_it_is_silent():
    speaker = Speaker()
    speaker.muted = True
    speaker.play(tone(213))
    assert not listen(speaker, FRAME_SAMPLES).any()


@pytest.mark.parametrize(("driver", "opens"), [("dummy", True), ("none-such", False)])
def test_it_says_whether_there_is_a_device(monkeypatch, driver, opens):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    speaker = Speaker()
    assert speaker.open() == opens
    speaker.close()
