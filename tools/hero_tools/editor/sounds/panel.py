"""The sound panel: it knows which cue and which note show, and plays them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QListWidget, QWidget

from hero_py.content.scalars import BYTE
from hero_py.kit.sound import VOICES
from hero_py.screen.pacing import RATE
from hero_tools import filetypes
from hero_tools.editor import dialogs, theme
from hero_tools.editor.context import Context
from hero_tools.editor.form import Form, Property, Range
from hero_tools.editor.model.sound import SoundEntry
from hero_tools.editor.model.workspace import Location
from hero_tools.editor.parts import (
    action,
    column,
    fill_list,
    heading,
    label,
    pane,
    pop_up,
    scrolling,
    split,
    toolbar,
)
from hero_tools.editor.sounds.roll import Roll
from hero_tools.saving import save

UNDECLARED = (
    "This game declares no sounds. Give its class a `Chip`, and a field `sounds` whose type is a"
    " frozen dataclass with a `Sound` field for each, and they are written here."
)


class SoundPanel(QWidget):
    """The rules say which cues there are. A cue is heard when it is clicked in the list."""

    hint = (
        "Drag a note up or down to tune it, or its end to lengthen it."
        " Double-click to add a note. Space plays."
    )

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.cue, self.index = context, SoundEntry(context.workspace, ""), 0
        self.list, self.roll, self.fault = QListWidget(), Roll(), label(wrap=True)
        self.sound_form, self.note_form, self.note_title = Form(context), Form(context), heading("")
        self.fault.setStyleSheet(f"color: {theme.WARNING}")
        self._playing: Iterator[tuple[int, bytes]] = iter(())
        self._timer = QTimer(self, interval=1000 // RATE, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._play_frame)

        self.play = action(self, "Play", self._toggle, "Space", checked=False)
        self.add = action(self, "Add note", lambda: self._add(self.index + 1, {}), "N")
        self.remove = action(self, "Remove note", self._remove, "Del; Backspace")
        self.earlier = action(self, "Earlier", partial(self._move, -1), "Ctrl+Left")
        self.later = action(self, "Later", partial(self._move, 1), "Ctrl+Right")
        self.clear = action(self, "Start afresh", lambda: self._edit(SoundEntry.clear, 0))
        self.save_wav = action(self, "Save WAV…", self._save_wav)
        for name, by in ("Left", -1), ("Right", 1):
            action(self, name, partial(self._turn, by), name)
        notes = self.add, self.remove, self.earlier, self.later, self.clear
        self._commands = toolbar(self.play, *notes, None, self.save_wav)
        sides = column(
            heading("Sound"), self.sound_form, self.note_title, self.note_form, None, margin=2
        )
        body = split(
            (pane(column(heading("Cues"), self.list)), 250),
            (pane(column(self._commands, self.roll, self.fault)), 820),
            (scrolling(sides), 250),
        )
        self.setLayout(column(body, margin=8))
        self.setFocusProxy(self.roll)

        self.list.currentTextChanged.connect(lambda name: self._show(name, 0))
        self.list.clicked.connect(self._start)
        self.roll.picked.connect(lambda index: self._show(self.cue.name, index))
        self.roll.edited.connect(
            lambda at, keys: self._edit(lambda cue: cue.set_note(at, **keys), at)
        )
        self.roll.added.connect(self._add)
        self.roll.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.roll.customContextMenuRequested.connect(lambda at: pop_up(self.roll, at, *notes))
        context.changed.connect(lambda: self._show(self.cue.name, self.index))
        self._show("", 0)

    def go(self, location: Location) -> None:
        self._show(location.name, self.index if location.name == self.cue.name else 0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _show(self, name: str, index: int) -> None:
        every = self.cue.section.names()
        self.cue = cue = SoundEntry(
            self.context.workspace, name if name in every else next(iter(every), "")
        )
        notes = cue.sound.notes if cue.sound else ()
        self.index = index = max(min(index, len(notes) - 1), 0)
        fill_list(self.list, every, every.index(cue.name) if every else -1)
        self.roll.show_notes(notes, index)
        for command in self.play, self.save_wav:
            command.setEnabled(bool(notes))
        for command in self.add, self.clear:
            command.setEnabled(bool(every))
        self.remove.setEnabled(len(notes) > 1)
        self.earlier.setEnabled(index > 0)
        self.later.setEnabled(index < len(notes) - 1)
        self.roll.setEnabled(bool(every))
        faults = "\n".join(each.cause for each in cue.section.problems()[:3])
        self.fault.setText(faults if every else self.context.workspace.rules_fault or UNDECLARED)
        self.fault.setVisible(bool(self.fault.text()))
        self.note_title.setText(f"NOTE {index + 1} OF {len(notes)}" if notes else "")
        self.sound_form.fill(_sound_properties(cue))
        self.note_form.fill(_note_properties(cue, index))

    def _edit(self, change: Callable[[SoundEntry], None], index: int) -> None:
        with self.context.attempt():
            change(self.cue)
        self._show(self.cue.name, index)

    def _add(self, index: int, keys: dict[str, Any]) -> None:
        self._edit(lambda cue: cue.add_note(min(index, len(cue.notes)), **keys), index)

    def _remove(self) -> None:
        self._edit(lambda cue: cue.remove_note(self.index), self.index)

    def _turn(self, by: int) -> None:
        self._show(self.cue.name, self.index + by)

    def _move(self, by: int) -> None:
        self._edit(lambda cue: cue.move_note(self.index, self.index + by), self.index + by)

    def _toggle(self) -> None:
        (self._stop if self._timer.isActive() else self._start)()

    def _start(self) -> None:
        self.roll.setFocus()
        self._playing = enumerate(self.cue.frames())
        self.play.setChecked(True)
        self._timer.start()

    def _stop(self) -> None:
        self._timer.stop()
        self.play.setChecked(False)
        self.roll.playhead = None
        self.roll.update()

    def _play_frame(self) -> None:
        self.roll.playhead, registers = next(self._playing, (None, b""))
        self.context.speaker.play(registers)
        self.roll.update()
        if not registers:
            self._stop()

    def _save_wav(self) -> None:
        self.context.settling.emit()
        usual = self.context.workspace.folder / f"{Path(self.cue.name).name}.wav"
        if path := dialogs.ask_to_save(self, "Save the sound", usual, "Sounds (*.wav)"):
            with self.context.attempt():
                save(path, self.cue.wav(), filetypes.WAV)
                self.context.said.emit(f"Wrote {path}")


def _sound_properties(cue: SoundEntry) -> list[Property]:
    if not (sound := cue.sound):
        return []
    channel = "Of two sounds on one channel, the later in the rules' list is heard"
    fade = "The volume that each note loses in a frame"
    return [
        Property(
            "channel",
            sound.channel,
            partial(cue.set_key, "channel"),
            Range(0, VOICES - 1),
            tip=channel,
        ),
        Property("fade", sound.fade, partial(cue.set_key, "fade"), Range(0, 15), tip=fade),
    ]


def _note_properties(cue: SoundEntry, index: int) -> list[Property]:
    if not cue.sound:
        return []
    note = cue.sound.notes[index]

    def key(name: str, value: object, span: Range | None, tip: str) -> Property:
        return Property(name, value, lambda to: cue.set_note(index, **{name: to}), span, tip=tip)

    return [
        key(
            "tone",
            str(cue.notes[index].get("tone", "")),
            None,
            "A note such as F#4, a period, or nothing",
        ),
        key("frames", note.frames, Range(1, BYTE), "Its length, in fiftieths of a second"),
        key("volume", note.volume, Range(0, 15), "At its start"),
        key(
            "noise", note.noise, Range(0, 31), "The noise's period: 1 hisses, 31 rumbles, 0 is none"
        ),
    ]
