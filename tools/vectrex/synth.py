"""The sound of the AY-3-8912: registers in, samples out.

The chip's generators all step on one clock, an eighth of the console's. A stretch of that clock
is worked out at once, and each sample is the mean of the steps that it covers.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

STEP_RATE = 1_500_000 // 8
LEVELS = np.array([0, *(2 ** ((level - 15) / 2) for level in range(1, 16))])  # 3 dB apart
FULL_SCALE = 32767 / 3  # for each channel
COUPLING_TIME = 0.02  # seconds in which the output's capacitor takes away a steady level

Steps = NDArray[np.int64]


@cache
def _noise_bits() -> NDArray[np.bool_]:
    """One period of the 17-bit shift register, whose taps 0 and 3 give 14 new bits at a time."""
    bits, register = [], 1
    for _ in range(2**17 // 14 + 1):
        bits.append(register)
        register = register >> 14 | ((register ^ register >> 3) & 0x3FFF) << 3
    return np.asarray(np.array(bits)[:, None] >> np.arange(14) & 1, np.bool_).ravel()[: 2**17 - 1]


class _Counter:
    """A divider: it counts steps up to its period, and turns over."""

    def __init__(self) -> None:
        self.count = 0
        self.turns = 0

    def advance(self, period: int, steps: int) -> tuple[int, int]:
        """Goes on by `steps`; gives the period, and where it stood in steps of all its turns."""
        period = max(period, 1)
        start = self.turns * period + min(self.count, period - 1)
        self.turns, self.count = divmod(start + steps, period)
        return period, start


class Synth:
    """One sound chip. Its waves carry on unbroken from one `render` to the next.

    >>> a440 = bytes([213, 0, 0, 0, 0, 0, 0, 0b111110, 15, 0, 0])
    >>> Synth(44100).render(a440, 882).shape
    (882,)
    """

    def __init__(self, sample_rate: int) -> None:
        if not 0 < sample_rate <= 2 * STEP_RATE:
            raise ValueError(f"cannot make sound at {sample_rate} samples a second")
        self.sample_rate = sample_rate
        self._samples = 0
        self._tones = [_Counter() for _ in range(3)]
        self._noise = _Counter()
        self._envelope = _Counter()
        self._shape = 0
        self._steady = 0.0

    def render(self, registers: bytes, samples: int) -> NDArray[np.int16]:
        """Mono sound with the registers held. Those left off the end are 0.

        The envelope starts again when its shape, register 13, changes.
        """
        if not samples:
            return np.zeros(0, np.int16)
        edges = np.arange(self._samples, self._samples + samples + 1) * STEP_RATE
        edges //= self.sample_rate
        edges -= edges[0]
        self._samples = (self._samples + samples) % self.sample_rate
        wave = self._wave(bytes(registers).ljust(14, b"\0"), int(edges[-1]))
        starts, ends = edges[:-1], np.maximum(edges[1:], edges[:-1] + 1)
        area = np.concatenate(([0], np.cumsum(wave)))
        level = (area[ends] - area[starts]) / (ends - starts)

        before, mean = self._steady, level.mean()
        self._steady = mean + (before - mean) * np.exp(-samples / self.sample_rate / COUPLING_TIME)
        level -= np.linspace(before, self._steady, samples)
        sound: NDArray[np.int16] = (level * FULL_SCALE).astype(np.int16)
        return sound

    def _wave(self, registers: bytes, steps: int) -> NDArray[np.float64]:
        """The three channels' sum at each step, and at the one after."""
        clock = np.arange(steps + 1)
        if registers[13] & 15 != self._shape:
            self._shape, self._envelope = registers[13] & 15, _Counter()
        noise = self._noise.advance(2 * max(registers[6] & 31, 1), steps)
        envelope = self._envelope.advance(2 * max(registers[12] << 8 | registers[11], 1), steps)

        def turns(counter: tuple[int, int]) -> Steps:
            period, start = counter
            return (clock + start) // period

        wave = np.zeros(steps + 1)
        for channel, counter in enumerate(self._tones):
            low, high = registers[2 * channel : 2 * channel + 2]
            tone = counter.advance((high & 15) << 8 | low, steps)
            volume, mixer = registers[8 + channel] & 31, registers[7] >> channel
            if not volume:
                continue
            voice = LEVELS[self._envelope_level(turns(envelope)) if volume & 16 else volume]
            if not mixer & 1:
                voice = voice * (turns(tone) & 1)
            if not mixer & 8:
                voice = voice * _noise_bits().take(turns(noise), mode="wrap")
            wave += voice
        return wave

    def _envelope_level(self, turns: Steps) -> Steps:
        goes_on, rises, alternates, holds = (self._shape >> bit & 1 for bit in (3, 2, 1, 0))
        slope, along = np.divmod(turns, 16)
        level = np.where(rises ^ slope & alternates, along, 15 - along)
        if goes_on and not holds:
            return level
        return np.where(slope, 15 * (rises ^ alternates) * goes_on, level)
