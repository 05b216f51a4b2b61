import numpy as np
import pytest

from vectrex.synth import Synth

RATE = 44100


def registers(period=0, noise=0, mixer=0x3E, volume=15, envelope=0, shape=0):
    tones = period.to_bytes(2, "little") + bytes(4)
    return tones + bytes([noise, mixer, volume, 0, 0, envelope & 255, envelope >> 8, shape])


def seconds(held, count=1, rate=RATE):
    synth = Synth(rate)
    return np.concatenate([synth.render(held, rate // 50) for _ in range(50 * count)]).astype(float)


def pitch(sound):
    return np.abs(np.fft.rfft(sound))[1:].argmax() + 1


@pytest.mark.parametrize("rate", [22050, 44100, 48000, 192000])
@pytest.mark.parametrize("period", [30, 213, 1875])
def test_a_tone_is_93750_hertz_over_its_period(rate, period):
    assert pitch(seconds(registers(period), rate=rate)) == round(93750 / period)


def test_two_steps_of_volume_halve_the_level_and_zero_is_silent():
    loud, softer = (seconds(registers(200, volume=volume)).std() for volume in (15, 13))
    assert loud / softer == pytest.approx(2, rel=0.01)
    assert not seconds(registers(200, volume=0)).any()


def test_a_steady_level_dies_away():
    assert not seconds(registers(mixer=0x3F))[-100:].any()


def test_noise_is_the_shift_registers_output():
    register, bits = 1, []
    for _ in range(500):
        bits.append(register & 1)
        register = register >> 1 | ((register ^ register >> 3) & 1) << 16
    sound = Synth(93750 // 5).render(registers(noise=5, mixer=0x37), 500)
    assert (sound > 2000).tolist() == bits


def test_a_sawtooth_envelope_repeats_every_256_periods_of_cycles():
    held = registers(mixer=0x3F, volume=16, envelope=30, shape=8)
    assert pitch(seconds(held)) == round(1_500_000 / 256 / 30)


@pytest.mark.parametrize(
    ("shape", "ends_loud"), [(0, 0), (4, 0), (9, 0), (11, 1), (13, 1), (15, 0)]
)
def test_an_envelope_that_holds_ends_loud_or_silent(shape, ends_loud):
    sound = seconds(registers(100, volume=16, envelope=1000, shape=shape))
    assert (sound[:500].std() > 1000) == (not shape & 4)
    assert (sound[-500:].std() > 1000) == ends_loud


def test_three_loud_channels_do_not_clip():
    sound = seconds(bytes([0xFF, 0x0F] * 3 + [0, 0x38, 15, 15, 15]))
    assert sound.max() > 30_000  # less what the output capacitor has taken
    assert np.abs(np.diff(sound)).max() < 33_000  # a sample that wrapped would leap twice as far


def test_writing_the_same_shape_restarts_the_envelope():
    decay = registers(100, volume=16, envelope=50, shape=9)  # over in 9 ms
    synth = Synth(RATE)
    synth.render(decay, RATE)
    sound = synth.render(decay, 882, [(15_000, 13, 9)])
    assert np.abs(np.diff(sound[:441])).max() < 100 < 5000 < np.abs(np.diff(sound[441:])).max()


@pytest.mark.parametrize(("register", "low", "high"), [(16, -100, 100), (8, 0, 15)])
def test_samples_are_heard_from_the_dac_and_from_a_volume(register, low, high):
    writes = [(750 * count, register, high if count % 2 else low) for count in range(2000)]
    sound = Synth(RATE).render(registers(mixer=0x3F, volume=0), RATE, writes)
    assert pitch(sound) == 1000
    assert sound.std() > 4000


@pytest.mark.parametrize("seed", range(10))
def test_a_timed_write_sounds_as_a_new_render_would(seed):
    random = np.random.default_rng(seed)
    held = bytearray(random.integers(1, 8, 14, np.uint8)[:7]) + bytes([0, 16, 9, 12, 9, 0, 8])
    first, writes, pieces, piecewise = bytes(held), [], [], Synth(46875)  # 32 cycles a sample
    for start in range(0, 400, 20):
        pieces.append(piecewise.render(held, 20))
        register = random.choice([0, 2, 4, 6, 8, 9, 10, 11])
        held[register] = random.integers(1, 32)
        writes.append((32 * (start + 20), register, held[register]))
    whole = Synth(46875).render(first, 400, writes)
    # Only the capacitor's slow pull is worked out differently.
    assert np.abs(np.diff(whole.astype(int) - np.concatenate(pieces))).max() < 50
