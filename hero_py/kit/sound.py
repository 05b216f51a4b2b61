"""Sounds, and the registers of the AY-3-8912 that play them.

The chip has three channels, and each sound belongs to one. A game's sounds are numbered from 1 in
the order in which it declares them, and on one channel a later sound interrupts an earlier one.
The registers are part of the game's state, so a snapshot sounds right and lockstep covers them.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated

from hero_py.kit.widths import Length, u8

VOICES = 3
REGISTERS = 11
NOISE_PERIOD = 6
MIXER = 7
FIRST_VOLUME = 8
TONE_OFF = (0x01, 0x02, 0x04)
NOISE_OFF = (0x08, 0x10, 0x20)

Channel = Annotated[int, range(VOICES)]
Volume = Annotated[int, range(16)]


@dataclass(frozen=True, slots=True)
class Note:
    """A tone, a noise, both or neither: a period of 0 leaves it out."""

    frames: Annotated[int, range(1, 256)]
    tone: Annotated[int, range(4096)]
    noise: Annotated[int, range(32)]
    volume: Volume


@dataclass(frozen=True, slots=True)
class Sound:
    """Notes for one of the chip's channels. Each loses `fade` of its volume a frame."""

    cue: u8
    """Its number among the game's sounds, from 1."""
    channel: Channel
    fade: Volume
    notes: tuple[Note, ...]


@dataclass(slots=True)
class Voice:
    """How far a channel is through its sound."""

    cue: u8 = 0
    """The number of the sound that it plays, or 0."""
    next_note: u8 = 0
    frames_left: u8 = 0


@dataclass(slots=True)
class Chip:
    """The three voices, and the registers that the engine copies to the real chip."""

    voices: Annotated[list[Voice], Length(VOICES)] = field(
        default_factory=lambda: [Voice() for _ in range(VOICES)]
    )
    registers: Annotated[list[u8], Length(REGISTERS)] = field(
        default_factory=lambda: [0] * REGISTERS
    )

    def play(self, sound: Sound) -> None:
        """Start a sound unless it, or a later one, has its channel. Play it each frame to loop."""
        voice = self.voices[sound.channel]
        if sound.cue > voice.cue:
            voice.cue = sound.cue
            voice.next_note = 0
            voice.frames_left = 0

    def hush(self) -> None:
        """Stop every sound."""
        for channel, voice in enumerate(self.voices):
            voice.cue = 0
            self.registers[FIRST_VOLUME + channel] = 0

    def update(self, sounds: tuple[Sound, ...]) -> None:
        """Set the registers for this frame. The kit calls it after each step of a game."""
        for channel, voice in enumerate(self.voices):
            if voice.cue:
                self.advance(channel, voice, sounds[voice.cue - 1])
            else:
                self.registers[FIRST_VOLUME + channel] = 0

    def advance(self, channel: Channel, voice: Voice, sound: Sound) -> None:
        """Fade a voice's note, or start its next."""
        volume = 0
        if voice.frames_left:
            volume = max(self.registers[FIRST_VOLUME + channel] - sound.fade, 0)
            voice.frames_left -= 1
        elif voice.next_note < len(sound.notes):
            note = sound.notes[voice.next_note]
            voice.next_note += 1
            voice.frames_left = note.frames - 1
            volume = note.volume
            self.tune(channel, note)
        self.registers[FIRST_VOLUME + channel] = volume
        if not voice.frames_left and voice.next_note >= len(sound.notes):
            voice.cue = 0

    def tune(self, channel: Channel, note: Note) -> None:
        """Give a channel its pitch and noise. A set bit in the mixer turns a source off."""
        mixer = self.registers[MIXER] | TONE_OFF[channel] | NOISE_OFF[channel]
        if note.tone:
            self.registers[2 * channel] = note.tone & 0xFF
            self.registers[2 * channel + 1] = note.tone >> 8
            mixer ^= TONE_OFF[channel]
        if note.noise:
            self.registers[NOISE_PERIOD] = note.noise
            mixer ^= NOISE_OFF[channel]
        self.registers[MIXER] = mixer


@dataclass(frozen=True, slots=True)
class Soundtrack:
    """All of a game's sounds, by their numbers."""

    sounds: tuple[Sound, ...]


def update_chip(chip: Chip, soundtrack: Soundtrack) -> None:
    """Set the sound chip's registers for this frame."""
    chip.update(soundtrack.sounds)
