"""The sound chip, played through the host's audio device."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame
from pygame._sdl2.mixer import set_post_mix  # type: ignore[import-not-found]

from hero_py.screen.pacing import RATE

SAMPLE_RATE = 44_100
FRAME_SAMPLES = SAMPLE_RATE // RATE
DEVICE_SAMPLES = 512
BACKLOG = 3
"""The most frames that wait to be heard, which bounds the delay."""
PATIENCE = 4
"""For how many frames the last sound goes on when the game stalls."""
SILENCE = bytes(14)


class Speaker:
    """Plays each frame's registers for a fiftieth of a second.

    The device pulls samples from one synthesiser that never stops. A frame that comes late
    only makes the one before it last longer, so there is never a gap to click.
    """

    def __init__(self) -> None:
        from vectrex.synth import Synth  # A picture drawn off screen needs no emulator.

        self.muted = False
        self._synth = Synth(SAMPLE_RATE)
        self._waiting: deque[bytes] = deque(maxlen=BACKLOG)
        self._registers = SILENCE
        self._samples_left = 0
        self._starved = 0

    def open(self) -> bool:
        """Start the audio device, and say whether there is one. With none, all stays silent."""
        # Before the device runs: this takes its lock while holding the interpreter's.
        set_post_mix(lambda _, stream: self.fill(memoryview(stream)))
        with suppress(pygame.error), _no_complaints():
            pygame.mixer.init(SAMPLE_RATE, -16, 1, DEVICE_SAMPLES, allowedchanges=0)
        return pygame.mixer.get_init() is not None

    def close(self) -> None:
        """Stop the audio device."""
        pygame.mixer.quit()

    def play(self, registers: bytes) -> None:
        """Queue one frame of the chip's registers, from register 0."""
        self._waiting.append(SILENCE if self.muted else registers.ljust(len(SILENCE), b"\0"))

    def fill(self, stream: memoryview) -> None:
        """Write the next 16-bit samples. The device's thread calls this."""
        while stream:
            if not self._samples_left:
                self._next_frame()
            count = min(self._samples_left, len(stream) // 2)
            stream[: 2 * count] = self._synth.render(self._registers, count).tobytes()
            self._samples_left -= count
            stream = stream[2 * count :]

    def _next_frame(self) -> None:
        self._samples_left = FRAME_SAMPLES
        if self._waiting:
            self._registers, self._starved = self._waiting.popleft(), 0
        else:
            self._starved += 1
            if self._starved > PATIENCE:
                self._registers = SILENCE


@contextmanager
def _no_complaints() -> Iterator[None]:
    """With no sound card, ALSA writes a dozen lines straight to standard error."""
    kept, sink = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(sink, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(sink)
