"""Sound cues, and the AY-3-8912 registers that play them."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated

from hero_py.kit import Length, u8

VOICES = 3
REGISTERS = 11
NOISE_PERIOD = 6
MIXER = 7
FIRST_VOLUME = 8
TONE_OFF = (0x01, 0x02, 0x04)
NOISE_OFF = (0x08, 0x10, 0x20)

Channel = Annotated[int, range(VOICES)]
Volume = Annotated[int, range(16)]


class Cue(IntEnum):
    """What there is to hear. On one voice, a later cue interrupts an earlier one."""

    SILENCE = 0
    TUNE = 1
    BASS = 2
    ROTOR = 3
    FUSE = 4
    LOW_FUEL = 5
    LASER = 6
    HIT = 7
    BLAST = 8
    DEATH = 9
    RESCUE = 10
    EXTRA_LIFE = 11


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

    channel: Channel
    fade: Volume
    notes: tuple[Note, ...]


@dataclass(slots=True)
class Voice:
    """How far a channel is through its sound."""

    cue: Cue = Cue.SILENCE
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

    def start(self, cue: Cue, channel: Channel) -> None:
        """Start a sound unless it, or a weightier one, is playing. Asked each frame, it loops."""
        voice = self.voices[channel]
        if cue > voice.cue:
            voice.cue = cue
            voice.next_note = 0
            voice.frames_left = 0

    def hush(self) -> None:
        """Stop every sound."""
        for channel, voice in enumerate(self.voices):
            voice.cue = Cue.SILENCE
            self.registers[FIRST_VOLUME + channel] = 0

    def play(self, sounds: tuple[Sound, ...]) -> None:
        """Set the registers for this frame."""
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
            voice.cue = Cue.SILENCE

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
