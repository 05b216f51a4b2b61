"""The emulator panel: it builds what is to be tested, and runs it at the console's pace."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from hero_py.kit.pen import Sprite
from hero_tools.clock import CLOCK, FRAME_CYCLES
from hero_tools.debugger import ConsoleTarget, Target
from hero_tools.debugger.source import StepMode
from hero_tools.editor import dialogs
from hero_tools.editor.context import Context, settings
from hero_tools.editor.emulator.debugger import Debugger
from hero_tools.editor.emulator.screen import Screen
from hero_tools.editor.model import jobs
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.turntable import PROGRAM, turntable
from hero_tools.editor.parts import action, column, label, pane, row, split, toolbar
from hero_tools.errors import user_errors
from vectrex import COMPILED

MOST_BEHIND = 3 * FRAME_CYCLES if COMPILED else 1
"""After a longer stall, a run goes on from where it was and does not race."""
GLANCE = 0.2
"""The seconds between two looks of the debugger at a run that is not paused."""
IDLE = """Nothing is running.

F5 tests the level or the game on the cartridge, and Shift+F5 in Python.
F6 tests the sprite."""
STEPS = (
    ("back_frame", "◂◂ Frame", "Shift+F10", "Back one frame"),
    ("step_frame", "Frame ▸▸", "F10", "Run to the end of the frame"),
    ("into", "Into", "F12", "Run to the next line of Python, into a call"),
    ("over", "Over", "Shift+F12", "Run to the next line of this function, over any calls"),
    ("out", "Out", "Ctrl+F12", "Run until this function returns"),
    ("back_instruction", "◂ Instruction", "Shift+F11", "Back one instruction"),
    ("step_instruction", "Instruction ▸", "F11", "Run one instruction"),
)
# The buttons' letters differ between keyboard layouts, and Qt cannot name a key by its place.
HOME_ROW = "The first four keys of the home row are 1 to 4 too."
GAME_KEYS = f"Arrows fly, 1 or Space fires the laser, 2 lights dynamite, 3 pauses. {HOME_ROW}"
SPRITE_KEYS = f"Arrows move the sprite, 1 and 2 change its size, 3 and 4 turn it. {HOME_ROW}"
OTHER_KEYS = f"Arrows are the stick, and 1 to 4 the buttons. {HOME_ROW}"


class EmulatorPanel(QWidget):
    """A run only goes on while the panel shows."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.run: Target | None = None
        self.hint = ""
        self.tube, self.debugger = Screen(), Debugger(context)
        self.tube.message = IDLE
        self.title, self.progress = label(), label(role="quiet")
        self._builder = context.worker()
        self._again: Callable[[], Target] | None = None
        self._owed = self._ticked = self._glanced = 0.0
        self._timer = QTimer(self, interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

        self.pause = action(self, "Pause", self._toggle_pause, "F8", checked=False)
        self.restart = action(self, "Restart", self._restart, "Ctrl+R")
        self.steps = {
            name: action(self, text, partial(self._step, name), keys, tip)
            for name, text, keys, tip in STEPS
        }
        self.sound = action(self, "Sound", lambda: None, "Ctrl+M", checked=True)
        opening = action(self, "Open cartridge…", self.ask_cartridge)
        bar = toolbar(self.pause, self.restart, *self.steps.values(), None, self.sound, opening)
        for name in "back_frame", "into", "back_instruction":
            bar.insertSeparator(self.steps[name])
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        stage = pane(column(self.tube, caption := row(self.title, self.progress)))
        caption.setStretch(0, 1)
        self.setLayout(whole := column(bar, split((stage, 680), (self.debugger, 650)), margin=8))
        whole.setStretch(1, 1)
        self.setFocusProxy(self.tube)
        self._attach(None)

    def warm_up(self, room: Room) -> None:
        """Start the builder on a level, before the first test has to wait for that."""
        if not self._builder.used:
            unsaved = jobs.Unsaved.of(self.context.workspace)
            self._builder.submit(partial(jobs.prepare, unsaved, room.location, None, True))

    def test(self, room: Room | None, preset: str | None, on_rom: bool) -> None:
        """Run the unsaved level from a room, or with none the whole game from power-on."""
        workspace = self.context.workspace
        job = partial(
            jobs.prepare,
            jobs.Unsaved.of(workspace),
            room.location if room else None,
            preset,
            on_rom,
        )
        what = (
            f"{room.level.data.get('name')}, from {room.level.title(room.name)}"
            if room
            else "The game"
        )
        title = f"{what}, {'on the cartridge' if on_rom else 'in Python'}"
        self._build(job, jobs.Trial.target, title, GAME_KEYS if workspace.caves else OTHER_KEYS)

    def test_sprite(self, name: str, sprite: Sprite) -> None:
        """Run a cartridge that shows a sprite."""
        self._build(
            partial(turntable, sprite),
            partial(ConsoleTarget, files=[PROGRAM]),
            f"Sprite test: {name}",
            SPRITE_KEYS,
        )

    def open_cartridge(self, path: Path) -> None:
        """Run any cartridge, with the BIOS if one has been chosen."""
        self._builder.stop()
        bios = str(settings().value("bios", ""))
        self._begin(
            partial(
                ConsoleTarget.of_file,
                path,
                Path(bios) if bios else None,
                self.context.workspace.rules,
            ),
            path.name,
        )
        self._hint(OTHER_KEYS)

    def ask_cartridge(self) -> None:
        kinds = "Cartridges (*.bin *.vec *.gam *.rom);;All files (*)"
        if path := dialogs.ask_to_open(
            self, "Open a cartridge", self.context.workspace.folder, kinds
        ):
            self.open_cartridge(path)

    def ask_bios(self) -> None:
        if name := dialogs.ask_to_open(self, "Choose a BIOS image", Path.home()):
            settings().setValue("bios", str(name))
            self.context.said.emit(f"Cartridges that you open will start from {name}")

    def shut_down(self) -> None:
        self._attach(None)

    def showEvent(self, event: QShowEvent) -> None:
        self._pace()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _build(
        self, job: Callable[[], Any], start: Callable[[Any], Target], title: str, keys: str
    ) -> None:
        self._attach(None)
        self._say("Building…")
        self._hint(keys)
        self._builder.submit(
            job, lambda built: self._begin(partial(start, built), title), self._say
        )

    def _hint(self, keys: str) -> None:
        self.hint = keys
        self.context.hinted.emit(keys)

    def _say(self, message: object) -> None:
        folder = self.context.workspace.folder
        self.tube.message = str(message).replace(str(folder / "_")[:-1], "")
        self.tube.update()

    def _begin(self, start: Callable[[], Target], title: str) -> None:
        self._again = start
        self.title.setText(title)
        try:
            run = start()
        except user_errors() as error:
            self._attach(None)
            self._say(error)
            return
        self._say("")
        self.pause.setChecked(False)
        self._attach(run)
        self.tube.setFocus()

    def _restart(self) -> None:
        if self._again:
            self._begin(self._again, self.title.text())

    def _attach(self, run: Target | None) -> None:
        self.run = run
        self.debugger.attach(run)
        for command in self.pause, self.restart:
            command.setEnabled(bool(run))
        for name, command in self.steps.items():
            command.setEnabled(bool(run) and ("instruction" not in name or hasattr(run, name)))
        self._pace()

    def _toggle_pause(self) -> None:
        self._hint(self.hint)  # The status line must not go on naming a stop that has been left.
        self._pace()

    def _pace(self) -> None:
        self._owed, self._ticked = 1, time.perf_counter()
        if self.run and self.isVisible() and not self.pause.isChecked():
            self._timer.start()
        else:
            self._timer.stop()
        self._show(closely=True)

    def _tick(self) -> None:
        """Time goes by the CPU's cycles, so a slow cartridge is as slow as it would be."""
        now, run = time.perf_counter(), self.run
        self._owed = min(self._owed + (now - self._ticked) * CLOCK, MOST_BEHIND)
        self._ticked = now
        if not run or self._owed <= 0 or QApplication.activeModalWidget():
            return
        while self._owed > 0 and self._timer.isActive():
            self._owed -= self._guarded(partial(run.step_frame, self.tube.controls())) or 0
            if self.sound.isChecked():
                self.context.speaker.play(run.sound)
        self._show(closely=now > self._glanced + GLANCE)

    def _step(self, name: str) -> None:
        self.pause.setChecked(True)
        self._say("")
        if run := self.run:
            controls = self.tube.controls()
            if step := StepMode.__members__.get(name.upper()):
                self._guarded(partial(run.step_line, controls, step))
            else:
                self._guarded(partial(getattr(run, name), *[controls] * name.startswith("step")))
            self._pace()
            if not run.stopped:
                where = [f"At {call.place}, in {call.function}" for call in self.debugger.calls]
                self.context.said.emit(next(iter(where), run.progress()))

    def _guarded(self, step: Callable[[], int | None]) -> int | None:
        """Take a step. A fault, a breakpoint or a watchpoint pauses the run."""
        try:
            cycles = step()
            if not (self.run and self.run.stopped):
                return cycles
            self.context.said.emit(self.run.stopped)
        except user_errors() as error:
            self._say(error)
        self.pause.setChecked(True)
        self._pace()
        return None

    def _show(self, closely: bool) -> None:
        if run := self.run:
            self.tube.strokes, self.tube.reach = run.strokes(), run.reach
            self.tube.update()
        if closely:
            self._glanced = time.perf_counter()
            self.progress.setText(run.progress() if run else "")
            self.debugger.refresh(self.pause.isChecked())
