"""The sound chip, played through the host's audio device."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import TYPE_CHECKING

import pygame

from hero_py.screen.pacing import RATE

if TYPE_CHECKING:
    from vectrex.synth import Write

SAMPLE_RATE = 44_100
FRAME_SAMPLES = SAMPLE_RATE // RATE
DEVICE_SAMPLES = 512
REFILL_SECONDS = 0.004
"""How often the feeding thread looks for room in the device's queue."""
BACKLOG = 3
"""The most frames that wait to be heard, which bounds the delay."""
PATIENCE = 4
"""For how many frames the last sound goes on when the game stalls."""
SILENCE = bytes(14)


class Speaker:
    """Plays each frame's registers for a fiftieth of a second.

    A thread feeds the device from one synthesiser that never stops. A frame that comes late
    only makes the one before it last longer, so there is never a gap to click.
    """

    def __init__(self) -> None:
        from vectrex.synth import Synth  # A picture drawn off screen needs no emulator.

        self.muted = False
        self._synth = Synth(SAMPLE_RATE)
        self._waiting: deque[tuple[bytes, Sequence[Write]]] = deque(maxlen=BACKLOG)
        self._starved = 0
        self._closing = Event()
        self._feeder: Thread | None = None

    def open(self) -> bool:
        """Start the audio device, and say whether there is one. With none, all stays silent."""
        with suppress(pygame.error), _no_complaints():
            pygame.mixer.init(SAMPLE_RATE, -16, 1, DEVICE_SAMPLES, allowedchanges=0)
        if pygame.mixer.get_init() is None:
            return False
        self._closing.clear()
        self._feeder = Thread(target=self._feed, daemon=True)
        self._feeder.start()
        return True

    def close(self) -> None:
        """Stop the audio device."""
        self._closing.set()
        if self._feeder:
            self._feeder.join()
        pygame.mixer.quit()

    def play(self, registers: bytes, writes: Sequence[Write] = ()) -> None:
        """Queue one frame: the chip's registers from register 0, and any writes in that time."""
        self._waiting.append((SILENCE, ()) if self.muted else (registers, writes))

    def next_frame(self) -> bytes:
        """The next fiftieth of a second, as 16-bit samples."""
        writes: Sequence[Write] = ()
        if self._waiting:
            registers, writes = self._waiting.popleft()
            self._starved = 0
        else:
            self._starved += 1
            registers = SILENCE if self._starved > PATIENCE else self._synth.registers
        return self._synth.render(registers, FRAME_SAMPLES, writes).tobytes()

    def _feed(self) -> None:
        with suppress(pygame.error):  # At exit, pygame may close the device first.
            channel = pygame.mixer.Channel(0)
            while not self._closing.wait(REFILL_SECONDS):
                if not (channel.get_queue() and channel.get_busy()):
                    channel.queue(pygame.mixer.Sound(buffer=self.next_frame()))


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
