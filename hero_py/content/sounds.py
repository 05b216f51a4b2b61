"""`sounds.yaml`: the notes of each cue."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_type_hints

from hero_py.content.document import Document
from hero_py.content.forms import Built, Fields, File, ListOf, Record
from hero_py.content.problems import quoted
from hero_py.content.scalars import BYTE, Number, Schema, keys_of
from hero_py.content.sprites import declared_names
from hero_py.kit.sound import Channel, Note, Sound, Volume

TONE_CLOCK = 1_500_000 / 16
"""A tone's frequency is this, divided by its period."""
PITCH = re.compile(r"([a-g])([#b]?)(\d)")
SEMITONES_FROM_A = {"c": -9, "d": -7, "e": -5, "f": -4, "g": -2, "a": 0, "b": 2}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}


class Tone(Number):
    """A period, or the name of a note: `C4` is middle C, and `A4` is 440 Hz."""

    def parse(self, text: str, label: str) -> int:
        if not text[0].isalpha():
            return super().parse(text, label)
        if not (match := PITCH.fullmatch(text.lower())):
            raise ValueError(f"{label} must be a period or a note such as F#4, not {quoted(text)}")
        semitones = SEMITONES_FROM_A[match[1]] + ACCIDENTALS[match[2]] + 12 * (int(match[3]) - 4)
        period: int = round(TONE_CLOCK / (440 * 2.0 ** (semitones / 12)))
        if period not in self.allowed:
            raise ValueError(f"{text} is below the chip's lowest note, F#0")
        return period

    def schema(self) -> Schema:
        return {"anyOf": [super().schema(), {"type": "string", "pattern": "^[A-G][#b]?[0-9]$"}]}


def _note(note: Fields, sound: Fields) -> Note:
    tone, noise = note.get("tone", 0), note.get("noise", 0)
    volume = sound.get("volume", 15) if tone or noise else 0
    return Note(note.get("frames", sound.get("frames", 1)), tone, noise, note.get("volume", volume))


def _sound(fields: Fields) -> Sound:
    notes = tuple(_note(note, fields) for note in fields["notes"])
    return Sound(0, fields["channel"], fields.get("fade", 0), notes)


def sounds_file(cues: Sequence[str], optional: Mapping[str, Sound] = {}) -> File:
    """The form of a `sounds.yaml` with these cues."""
    required = {cue: SOUND for cue in cues if cue not in optional}
    return File("the sound file", {"sounds": Record(required, dict.fromkeys(cues, SOUND))})


def read_cues(
    document: Document, cues: Sequence[str], defaults: Mapping[str, Sound] = {}
) -> tuple[Sound, ...]:
    """Read `sounds.yaml`, and number its sounds in the order of `cues`."""
    fields = sounds_file(cues, defaults).open(document)
    document.finish()
    sounds = {**defaults, **fields["sounds"]}
    return tuple(replace(sounds[cue], cue=number) for number, cue in enumerate(cues, 1))


def read_sounds(record: type, document: Document) -> Any:
    """Read `sounds.yaml` into a game's record of sounds."""
    cues = declared_names(record, Sound)
    return record(**dict(zip(cues, read_cues(document, cues), strict=True)))


_NOTE = keys_of(Note)
_TONE = Tone.declared(get_type_hints(Note, include_extras=True)["tone"])
_SOUND = Record(
    {
        "channel": Number.declared(Channel),
        "notes": ListOf(Record({}, _NOTE | {"tone": _TONE}), "a note", BYTE, 1),
    },
    {"fade": Number.declared(Volume), "frames": _NOTE["frames"], "volume": _NOTE["volume"]},
)
SOUND = Built(_SOUND, _sound)
