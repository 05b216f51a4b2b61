"""A cue of `sounds.yaml`: its notes, the edits of them, and how it sounds."""

from __future__ import annotations

import io
import math
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from hero_py.content.editing.tree import items, mapping, thawed
from hero_py.content.scalars import BYTE
from hero_py.content.sounds import SOUND, TONE_CLOCK
from hero_py.kit import Chip, Sound
from hero_py.screen.pacing import RATE
from hero_tools.editor.model.declared import Section, built
from hero_tools.editor.model.workspace import Location, Workspace
from hero_tools.errors import UsageError

NOTE_NAMES = ("C", "C#", "D", "Eb", "E", "F", "F#", "G", "G#", "A", "Bb", "B")
A4 = 57
"""A pitch counts semitones from C0."""
FIRST_NOTE = {"tone": "A4", "frames": 8}
SAMPLE_RATE = 44_100


def pitch_of(period: int) -> float:
    return A4 + 12 * math.log2(TONE_CLOCK / period / 440)


def name_of(pitch: int) -> str:
    return f"{NOTE_NAMES[pitch % 12]}{pitch // 12}"


class SoundEntry:
    """One sound as it now is. An edit that would leave it faulty is refused."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self.section, self.name = Section(workspace, "sounds"), name
        self.location = Location(self.section.path, name)
        self.data = self.section.entry(name)
        self.notes = [mapping(note) for note in items(self.data.get("notes"))]

    @cached_property
    def sound(self) -> Sound | None:
        """The sound as the loader builds it, if it can."""
        return built(SOUND, self.data, self.name)

    def set_key(self, key: str, value: Any) -> None:
        """Set `channel` or `fade`."""
        with self._editing(f"Set {key}", (self.name, key)) as sound:
            sound[key] = value

    def set_note(self, index: int, **keys: Any) -> None:
        """Set some keys of a note. An empty text or a noise of 0 leaves its key out."""
        with self._editing("Change note", (self.name, index, *keys)) as sound:
            note = {**self.notes[index], **keys}
            gone = [key for key in keys if keys[key] == "" or (key, keys[key]) == ("noise", 0)]
            sound["notes"][index] = {key: note[key] for key in note if key not in gone}

    def add_note(self, index: int, **keys: Any) -> None:
        """Insert a note that is like the one before it, but for some keys."""
        with self._editing("Add note") as sound:
            like = self.notes[max(index - 1, 0)] if self.notes else FIRST_NOTE
            sound["notes"].insert(index, {**thawed(like), **keys})

    def remove_note(self, index: int) -> None:
        if len(self.notes) == 1:
            raise UsageError("a sound needs one note at least")
        with self._editing("Remove note") as sound:
            del sound["notes"][index]

    def move_note(self, index: int, to: int) -> None:
        with self._editing("Move note") as sound:
            sound["notes"].insert(to, sound["notes"].pop(index))

    def clear(self) -> None:
        """Start it afresh, as one plain note."""
        with self._editing("Clear sound") as sound:
            sound["notes"] = [dict(FIRST_NOTE)]

    def frames(self) -> Iterator[bytes]:
        """The chip's registers in each frame, from the kit's own player."""
        if self.sound:
            chip, sound = Chip(), replace(self.sound, cue=1)
            chip.play(sound)
            while chip.voices[sound.channel].cue:
                chip.update((sound,))
                yield bytes(chip.registers)

    def wav(self) -> bytes:
        from vectrex.synth import Synth

        synth, data = Synth(SAMPLE_RATE), io.BytesIO()
        with wave.open(data, "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            for registers in *self.frames(), b"":
                file.writeframes(synth.render(registers, SAMPLE_RATE // RATE).tobytes())
        return data.getvalue()

    @contextmanager
    def _editing(self, label: str, gesture: object = None) -> Iterator[dict[str, Any]]:
        with self.section.workspace.editing(label, self.location, gesture) as draft:
            sound = self.section.drafted(draft, self.name)
            sound.setdefault("channel", 0)
            sound["notes"] = items(sound.get("notes"))
            yield sound
            if len(sound["notes"]) > BYTE:
                raise UsageError(f"a sound has at most {BYTE} notes")
            if self.sound and not built(SOUND, sound, self.name):
                raise UsageError("a tone is a note from F#0 up, such as C#5, or a period to 4095")
