"""`sounds.yaml`: the notes of each cue."""

from __future__ import annotations

import re
from typing import get_type_hints

from hero_py.content.caves.kinds import keys_of
from hero_py.content.caves.outlines import BYTE
from hero_py.content.document import Document
from hero_py.content.forms import Built, Fields, File, ListOf, Record
from hero_py.content.problems import quoted
from hero_py.content.scalars import Number, Schema
from hero_py.rules.sound import Channel, Cue, Note, Sound, Volume

TONE_CLOCK = 1_500_000 / 16
"""A tone's frequency is this, divided by its period."""
PITCH = re.compile(r"([a-g])([#b]?)(\d)")
SEMITONES_FROM_A = {"c": -9, "d": -7, "e": -5, "f": -4, "g": -2, "a": 0, "b": 2}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
CUES = [cue.name.lower() for cue in Cue if cue]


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
    return Sound(fields["channel"], fields.get("fade", 0), notes)


def read_sounds(document: Document) -> tuple[Sound, ...]:
    """Read `sounds.yaml`."""
    fields = SOUNDS.open(document)
    document.finish()
    return tuple(fields["sounds"][cue] for cue in CUES)


_NOTE = keys_of(Note)
_TONE = Tone.declared(get_type_hints(Note, include_extras=True)["tone"])
_SOUND = Record(
    {
        "channel": Number.declared(Channel),
        "notes": ListOf(Record({}, _NOTE | {"tone": _TONE}), "a note", BYTE, 1),
    },
    {"fade": Number.declared(Volume), "frames": _NOTE["frames"], "volume": _NOTE["volume"]},
)
SOUNDS = File("the sound file", {"sounds": Record(dict.fromkeys(CUES, Built(_SOUND, _sound)))})
