"""Sounds and letters, and projects with rules of their own."""

import wave

import numpy as np
import pytest
from PySide6.QtCore import Qt

from hero_py.content import load_project
from hero_py.content.sprites import extent
from hero_tools import trust
from hero_tools.editor import dialogs
from hero_tools.editor.model.sound import A4
from hero_tools.projects import create_project

Key, LEFT, PLAIN = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
WASP = """

@dataclass(frozen=True, slots=True)
class Wasp(Bat):
    sting: Annotated[int, range(9)] = 2
"""
PONG = """\
from dataclasses import dataclass, field

from hero_py.kit import Chip, Control, Pen, Sound, Sprite, u8


@dataclass(frozen=True)
class Sprites:
    ball: Sprite


@dataclass(frozen=True)
class Sounds:
    ping: Sound


@dataclass
class Pong:
    sprites: Sprites
    sounds: Sounds
    chip: Chip = field(default_factory=Chip)
    x: u8 = 0

    def step(self, controls: Control) -> None:
        self.x = (self.x + 1) % 100
        self.chip.play(self.sounds.ping)

    def draw(self, pen: Pen) -> None:
        pen.intensity(0x5F)
        pen.shape(self.sprites.ball.frames[0], self.x, 0, False)
"""


def test_a_sound_is_written_on_the_roll_heard_and_saved_as_a_wav(user, small, monkeypatch):
    def drag(start, end):
        user.bot.mousePress(roll, LEFT, PLAIN, roll.pixel(*start).toPoint())
        user.bot.mouseMove(roll, roll.pixel(*end).toPoint())
        user.bot.mouseRelease(roll, LEFT, PLAIN, roll.pixel(*end).toPoint())

    sounds, heard = user.window.sounds, []
    roll, before = sounds.roll, (small / "sounds.yaml").read_text()
    monkeypatch.setattr(user.window.context.speaker, "play", heard.append)
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: small / "out.wav")
    user.control("4")
    user.pick(sounds.list, "laser")
    user.wait(lambda: not sounds.play.isChecked())
    assert any(any(registers[8:]) for registers in heard)
    sounds.clear.trigger()
    drag((8, A4), (25, A4))
    drag((4, A4), (4, A4 + 12))
    user.bot.mouseDClick(roll, LEFT, PLAIN, roll.pixel(28, A4 + 7).toPoint())
    user.type(sounds.note_form.editors["tone"], "H9")
    user.press(Key.Key_Return)
    assert sounds.cue.notes == [{"tone": "A5", "frames": "25"}, {"tone": "E5", "frames": "25"}]
    after = user.workspace.text(small / "sounds.yaml")
    assert after.startswith(before[: before.index("  laser:")])

    sounds.save_wav.trigger()
    with wave.open(str(small / "out.wav")) as file:
        assert file.getnframes() / file.getframerate() == pytest.approx(1, abs=0.03)
        spectrum = abs(np.fft.rfft(np.frombuffer(file.readframes(4410), np.int16)))
    assert 10 * (spectrum[20:].argmax() + 20) == pytest.approx(880, abs=10)


def test_an_empty_letter_shows_its_whole_cell(user, small):
    with user.workspace.editing("Remove") as draft:
        draft[small / "sprites.yaml"]["font"]["q"] = []
    user.control("2")
    user.pick(user.sprites.list, "letter Q")
    canvas, (left, right, bottom, top) = user.sprites.canvas, user.sprites.frame.bounds
    assert all(
        canvas.rect().contains(canvas.pixel(*p).toPoint()) for p in [(left, top), (right, bottom)]
    )


def test_the_palette_follows_the_projects_rules_as_they_are_saved(open_editor, tmp_path):
    create_project(tmp_path, "empty", rules=True)
    user, hazards = open_editor(tmp_path), tmp_path / "rules" / "hazards.py"
    hazards.write_text(hazards.read_text() + WASP)
    user.window.saver.follow_disk()
    user.levels.toolbox.tools["Wasp"].trigger()
    user.click((0, 40))
    user.levels.selection.form.editors["sting"].stepUp()
    user.control("2")
    user.pick(user.sprites.list, "wasp")
    user.press("p")
    user.click((-4, 0), (4, 2))
    user.control("s")
    wasp = load_project(tmp_path).level(1).level.rooms[0].things[0]
    assert (type(wasp).__name__, wasp.sting) == ("Wasp", 3)
    hazards.write_text(hazards.read_text() + "def (")
    user.window.saver.follow_disk()
    assert "Wasp" in user.levels.toolbox.tools and "hazards.py:" in user.workspace.rules_fault


def test_a_strangers_rules_run_only_after_one_yes(
    open_editor, own_game, answers, tmp_path, monkeypatch
):
    own_game(PONG + f"\nopen({str(tmp_path / 'ran')!r}, 'w').close()\n")
    monkeypatch.delenv(trust.VARIABLE)
    answers.append("Don't run")
    user = open_editor(tmp_path)
    user.window.saver.follow_disk()
    user.press(Key.Key_F5, Qt.KeyboardModifier.ShiftModifier)
    user.wait(lambda: "rules of its own" in user.emulator.tube.message)
    assert not (tmp_path / "ran").exists()
    answers.append("Run them")
    for _ in range(2):
        assert open_editor(tmp_path).sprites.frame.name == "ball"


def test_another_game_gets_sprites_sounds_and_the_debugger(open_editor, own_game, tmp_path):
    own_game(PONG)
    user = open_editor(tmp_path)
    assert user.window.levels is None and "New level…" not in user.window.commands
    user.control("2")
    user.press("p")
    user.click((-4, 0), (4, 2))
    user.control("4")
    user.press("n")
    user.press(Key.Key_F5, Qt.KeyboardModifier.ShiftModifier)
    user.wait(lambda: user.emulator.run and len(user.emulator.run.strokes()))

    debugger, status = user.emulator.debugger, user.window.status.line
    line = PONG.splitlines().index("        self.x = (self.x + 1) % 100") + 1
    debugger.source.show_text(PONG, (), line)
    at = debugger.source.line_area(line).center().toPoint()
    at.setX(10)
    user.bot.mouseClick(debugger.source.margin, LEFT, PLAIN, at)
    user.wait(user.emulator.pause.isChecked)
    assert status.text().endswith(f".py:{line}") and debugger.stack.rows[0][0] == "Pong.step"
    user.press(Key.Key_F12, Qt.KeyboardModifier.ShiftModifier)
    assert f".py:{line + 1}," in status.text() and debugger.source.marked == line + 1


def test_the_title_is_typed_and_becomes_the_logo(user, small):
    user.type(user.levels.details.game_form.editors["title"], "A very long title 20")
    user.levels.details.logo.trigger()
    project = load_project(small, user.workspace.texts)
    left, right, _, _ = extent(project.art.sprites.logo.frames)
    assert project.title == "A very long title 20" and -120 < left < -90 and 90 < right < 120
