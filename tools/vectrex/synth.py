"""The sound of the AY-3-8912 and of the DAC: registers and timed writes in, samples out.

The chip's generators all step on one clock, an eighth of the console's. A block of that clock
is worked out at once, and each sample is the mean of the steps that it covers. A write cuts the
block into stretches only for the generator or the volume that it concerns, so the thousands of
writes with which a cartridge plays speech stay cheap.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from vectrex.psg import ENVELOPE_SHAPE, MIXER, SAMPLE

STEP_CYCLES = 8
STEP_RATE = 1_500_000 // STEP_CYCLES
LEVELS = np.array([0, *(2 ** ((level - 15) / 2) for level in range(1, 16))])  # 3 dB apart
FULL_SCALE = 32767 / 3  # for each channel, and for the DAC on each side of 0
COUPLING_TIME = 0.02  # seconds in which the output's capacitor takes away a steady level
NOISE_PERIOD, FIRST_VOLUME, ENVELOPE_LOW, ENVELOPE_HIGH = 6, 8, 11, 12

Steps = NDArray[np.int64]
Write = tuple[int, int, int]  # a cycle, a register or `SAMPLE`, and its new value


@cache
def _noise_bits() -> NDArray[np.bool_]:
    """One period of the 17-bit shift register, whose taps 0 and 3 give 14 new bits at a time."""
    bits, register = [], 1
    for _ in range(2**17 // 14 + 1):
        bits.append(register)
        register = register >> 14 | ((register ^ (register >> 3)) & 0x3FFF) << 3
    return np.asarray((np.array(bits)[:, None] >> np.arange(14)) & 1, np.bool_).ravel()[: 2**17 - 1]


class _Counter:
    """A divider: it counts steps up to its period, and turns over."""

    def __init__(self) -> None:
        self.count = 0
        self.turns = 0

    def advance(self, period: int, steps: int) -> Steps:
        """Goes on by `steps`, and gives how often it had turned over at each."""
        period = max(period, 1)
        start = self.turns * period + min(self.count, period - 1)
        self.turns, self.count = divmod(start + steps, period)
        return np.arange(start, start + steps) // period


class _Block:
    """Some steps of the clock: the registers at the first, and the writes that follow."""

    def __init__(self, steps: int, registers: list[int], writes: Sequence[Write]) -> None:
        self.steps = steps
        self.registers = registers
        self.writes = [
            (min(max(cycle // STEP_CYCLES, 0), steps), register, value)
            for cycle, register, value in writes
        ]

    def stretches(self, *watched: int) -> Iterator[tuple[int, list[int], int | None]]:
        """Between writes to these registers: the steps, their values, and the one just written."""
        values = [self.registers[register] for register in watched]
        start, written = 0, None
        for step, register, value in self.writes:
            if register in watched:
                yield step - start, values.copy(), written
                values[watched.index(register)] = value
                start, written = step, register
        yield self.steps - start, values, written

    def track(self, register: int) -> Steps:
        """A register's value at each step, or its one value if it is not written."""
        lengths, values, _ = zip(*self.stretches(register), strict=True)
        return np.repeat(values, lengths) if len(values) > 1 else np.array(values[0])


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
        self._registers = [0] * (SAMPLE + 1)
        self._tones = [_Counter() for _ in range(3)]
        self._noise = _Counter()
        self._envelope = _Counter()
        self._steady = 0.0

    @property
    def registers(self) -> bytes:
        """The 14 registers, as the last `render` left them."""
        return bytes(self._registers[: ENVELOPE_SHAPE + 1])

    def render(
        self, registers: bytes, samples: int, writes: Sequence[Write] = ()
    ) -> NDArray[np.int16]:
        """Mono sound that starts from these registers. Those left off the end are 0.

        `writes` are as `Vectrex.take_sound` gives them, in cycles from the first sample. The
        envelope restarts at each write to register 13, and if `registers` changes it.
        """
        if not samples:
            return np.zeros(0, np.int16)
        edges = np.arange(self._samples, self._samples + samples + 1) * STEP_RATE
        edges //= self.sample_rate
        edges -= edges[0]
        self._samples = (self._samples + samples) % self.sample_rate

        first = [*bytes(registers).ljust(SAMPLE, b"\0")[:SAMPLE], self._registers[SAMPLE]]
        if first[ENVELOPE_SHAPE] != self._registers[ENVELOPE_SHAPE]:
            self._envelope = _Counter()
        wave = self._wave(_Block(int(edges[-1]), first, writes))
        self._registers = first
        for _, register, value in writes:
            self._registers[register] = value

        # A sample that is shorter than a step takes the whole of that step.
        ends = np.maximum(edges[1:], 1)
        starts = np.minimum(edges[:-1], ends - 1)
        area = np.cumsum(np.concatenate(([0], wave, [0])))
        level = (area[ends] - area[starts]) / (ends - starts)

        before, mean = self._steady, level.mean()
        self._steady = mean + (before - mean) * np.exp(-samples / self.sample_rate / COUPLING_TIME)
        level -= np.linspace(before, self._steady, samples)
        sound: NDArray[np.int16] = np.clip(level * FULL_SCALE, -32768, 32767).astype(np.int16)
        return sound

    def _wave(self, block: _Block) -> NDArray[np.float64]:
        """The sum of the three channels and the DAC, at each step."""
        wave = np.zeros(block.steps) + block.track(SAMPLE) / 128
        volumes = [block.track(FIRST_VOLUME + channel) & 31 for channel in range(3)]
        envelope = self._envelope_levels(block, any((volume & 16).any() for volume in volumes))
        mixer, noise = block.track(MIXER), None
        for channel, volume in enumerate(volumes):
            if not volume.any():
                continue
            voice = LEVELS[np.where(volume & 16, envelope, volume)]
            tone_off, noise_off = (mixer >> channel) & 1, (mixer >> (channel + 3)) & 1
            if not tone_off.all():
                voice = voice * (self._tone(block, channel) | tone_off)
            if not noise_off.all():
                noise = self._noise_output(block) if noise is None else noise
                voice = voice * (noise | noise_off)
            wave += voice
        return wave

    def _tone(self, block: _Block, channel: int) -> Steps:
        turns = [
            self._tones[channel].advance((high & 15) << 8 | low, steps)
            for steps, (low, high), _ in block.stretches(2 * channel, 2 * channel + 1)
        ]
        return np.concatenate(turns) & 1

    def _noise_output(self, block: _Block) -> NDArray[np.bool_]:
        turns = [
            self._noise.advance(2 * max(period & 31, 1), steps)
            for steps, (period,), _ in block.stretches(NOISE_PERIOD)
        ]
        return _noise_bits()[np.concatenate(turns) % len(_noise_bits())]

    def _envelope_levels(self, block: _Block, heard: bool) -> Steps:
        """The envelope runs on even while no channel uses it; its level is then given as 0."""
        levels = []
        for steps, values, written in block.stretches(ENVELOPE_LOW, ENVELOPE_HIGH, ENVELOPE_SHAPE):
            low, high, shape = values
            if written == ENVELOPE_SHAPE:
                self._envelope = _Counter()
            turns = self._envelope.advance(2 * max(high << 8 | low, 1), steps)
            if heard:
                levels.append(_envelope_level(shape, turns))
        return np.concatenate(levels) if heard else np.zeros(1, np.int64)


def _envelope_level(shape: int, turns: Steps) -> Steps:
    goes_on, rises, alternates, holds = ((shape >> bit) & 1 for bit in (3, 2, 1, 0))
    slope, along = np.divmod(turns, 16)
    level = np.where(rises ^ (slope & alternates), along, 15 - along)
    if goes_on and not holds:
        return level
    return np.where(slope, 15 * (rises ^ alternates) * goes_on, level)
