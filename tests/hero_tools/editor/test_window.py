"""The real window, worked with the mouse and the keys."""

import importlib
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from hero_py.content import SHIPPED, is_project, load_project
from hero_py.content.caves import kinds_of
from hero_py.rules.atlas import Wall, Way
from hero_py.rules.tuning import TOP_SPEED
from hero_py.ruleset import cave_rules
from hero_tools.checker import check_level
from hero_tools.debugger.console import ConsoleTarget
from hero_tools.editor import dialogs
from hero_tools.editor.drawing.importing import ImportDialog
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.model import jobs
from hero_tools.editor.shell.start import first_project
from hero_tools.projects import create_project

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
CONTROL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier


def rooms(user, level=1):
    return load_project(user.workspace.folder, user.workspace.texts).level(level)


def test_a_level_drawn_with_the_mouse_plays_to_the_rescue_on_the_cartridge(user, small):
    user.levels.level_list.add("Mouse hole")
    user.press("c")
    user.click((120, 0), (-100, 0), (-100, 60), (120, 60))
    user.press(Key.Key_Return)
    user.press("s")
    user.click((60, 8))
    user.click_map(Way.RIGHT)
    user.press("c")
    user.click((-120, 0), (40, 0), (40, 60), (-120, 60))
    user.press("m")
    user.click((-60, 4))
    assert user.problems() == []

    user.press(Key.Key_F7)
    user.wait(user.levels.findings.solver.keep.isVisible)
    assert {room for room, _, _ in user.levels.canvas.route} == {0, 1}
    user.levels.findings.solver.keep.trigger()
    user.control("s")
    report = check_level(load_project(small), 2, "classic")
    assert report.solved and report.cycles[1] == user.levels.findings.cycles.value
    assert user.levels.findings.bytes.value > 10_000 and user.levels.canvas.route

    user.press(Key.Key_Left, Qt.KeyboardModifier.AltModifier)
    user.press(Key.Key_F5)
    user.wait(lambda: user.emulator.run)
    run = user.emulator.run
    assert isinstance(run, ConsoleTarget) and run.state()["room"] == "entrance"
    user.bot.keyPress(user.window.focusWidget(), Key.Key_Right)
    user.wait(lambda: run.state()["mode"] != "playing")
    assert (run.state()["mode"], run.state()["room"]) == ("rescued", "room 2")

    user.press(Key.Key_F8)
    cycles = run.emulator.cycles
    user.press(Key.Key_F12)
    user.emulator.debugger.code_tabs.setCurrentIndex(1)
    assert any(".py:" in row[3] for row in user.emulator.debugger.cpu.code.rows)
    user.press(Key.Key_F10, SHIFT)
    assert run.emulator.cycles == cycles

    user.emulator.debugger.place.setText("player.fuel")
    user.bot.keyClick(user.emulator.debugger.place, Key.Key_Return)
    user.press(Key.Key_F5)
    user.wait(lambda: user.emulator.run)
    user.bot.keyPress(user.window.focusWidget(), Key.Key_Up)
    user.wait(user.emulator.pause.isChecked)
    assert "it wrote to player.fuel" in user.window.status.line.text()


def test_opening_every_shipped_level_and_saving_writes_nothing(open_editor, tmp_path):
    create_project(tmp_path)
    stamps = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    user = open_editor(tmp_path)
    for rows in user.levels.level_list.list, user.sprites.list:
        for row in range(rows.count()):
            rows.setCurrentRow(row)
        user.window.grab()
        user.control("2")
    user.control("s")
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == stamps


def test_vertices_are_dragged_added_and_deleted_and_undo_covers_it_all(user, small):
    before = (small / "trial.yaml").read_text()
    user.drag((-100, 0), (-91, -9))
    user.double_click((-40, 70))
    user.drag((-40, 70), (-40, 84))
    user.click((120, 0))
    user.press(Key.Key_Delete)
    cave = ((-100, 70), (-92, -8)), ((-100, 70), (-40, 84), (120, 70))
    assert rooms(user).rooms[0].cave == cave
    for _ in range(4):
        user.control("z")
    assert user.workspace.text(small / "trial.yaml") == before
    assert not user.window.isWindowModified()
    for _ in range(4):
        user.control("y")
    assert rooms(user).rooms[0].cave == cave


def test_a_selection_is_copied_to_another_room_and_mirrored(user):
    user.press("a")
    user.drag((20, 0), (32, 60))
    user.press("v")
    user.drag((-20, 90), (50, -20))
    user.control("c")
    user.levels.enter("den")
    user.control("v")
    user.press("x")
    den = rooms(user).level.rooms[1]
    assert den.walls == (Wall(0, 12, 0, 60, magma=True),)
    assert den.things[0] == kinds_of(cave_rules())["bat"].rule(32, 55, -1)


def test_each_declared_kind_has_a_tool_and_its_keys_as_properties(user):
    for name, kind in kinds_of(cave_rules()).items():
        user.levels.toolbox.tools[name.replace("_", " ").capitalize()].trigger()
        user.click((-60, 40), held=CONTROL if name == "miner" else PLAIN)
        editors = user.levels.selection.form.editors
        assert list(editors) == list(kind.keys)
        for key in kind.defaults:
            allowed = kind.keys[key].allowed
            assert (editors[key].minimum(), editors[key].maximum()) == (allowed[0], allowed[-1])
            editors[key].stepUp()
        more = {key: value + kind.keys[key].allowed.step for key, value in kind.defaults.items()}
        assert kind.rule(-60, 40, **more) in rooms(user).level.rooms[0].things
        user.window.canvas.setFocus()
        user.press(Key.Key_Delete)


def test_a_line_steps_back_and_cancels_and_one_half_drawn_is_saved(user, small):
    user.press("d")
    user.click((0, 20), (20, 20))
    user.press(Key.Key_Escape)
    user.click((0, 32), (20, 32), (40, 32))
    user.press(Key.Key_Backspace)
    user.control("s")
    assert load_project(small).level(1).rooms[0].decor == (((0, 32), (20, 32)),)


def test_a_faulty_level_saves_and_opens_and_its_problem_leads_to_the_spot(user, open_editor, small):
    user.levels.enter("den")
    user.press("3")
    user.click((20, -92))
    user.control("s")
    user.window.close()
    again = open_editor(small)
    assert "spider would go to" in again.problems()[0]
    again.pick(again.levels.findings.list, "spider")
    canvas = again.levels.canvas
    assert [canvas.figures[index].kind.name for index, _ in canvas.selection] == ["spider"]


def test_an_exits_problem_selects_the_opening(user):
    user.drag((120, 70), (120, 92))
    assert "leads into rock" in user.problems()[0]
    user.levels.enter("den")
    user.pick(user.levels.findings.list, "leads into rock")
    canvas = user.levels.canvas
    assert {abs(canvas.figures[index].points[at][0]) for index, at in canvas.selection} == {120}
    assert len(canvas.selection) == 2


def test_a_file_that_is_not_yaml_is_mended_as_text(open_editor, small, rewrite):
    good = (small / "trial.yaml").read_bytes()
    rewrite(small / "trial.yaml", "rooms:", "rooms: [")
    user = open_editor(small)

    def mend():
        dialog = QApplication.activeModalWidget()
        dialog.editor.selectAll()
        dialog.editor.insertPlainText(good.decode())
        dialog.accept()

    QTimer.singleShot(0, mend)
    user.control("u")
    assert user.levels.room.name == "porch" and user.window.saver.save()
    assert (small / "trial.yaml").read_bytes() == good


def test_a_sprite_is_drawn_with_the_pen_up_and_down(user):
    user.control("2")
    user.pick(user.sprites.list, "dynamite")
    user.press("n")
    user.control("a")
    user.press(Key.Key_Delete)
    user.press("p")
    user.click((-2, 0), (2, 0.5))
    user.press("u")
    user.click((0, 2), (0, -2))
    facts = user.sprites.facts
    assert facts.deltas.rows[1:3] == [("down", "+4", "+0.5"), ("up", "-2", "+1.5")]
    assert "cycles" in facts.summary.text() and "2 strokes in 2 chains" in facts.summary.text()
    user.press(Key.Key_F6)
    user.wait(lambda: user.emulator.run and len(user.emulator.run.strokes()))
    art = load_project(user.workspace.folder, user.workspace.texts).art
    assert art.sprites.dynamite.frames[1].paths == (((-2, 0), (2, 0.5)), ((0, 2), (0, -2)))


def test_a_reference_image_is_moved_locked_and_remembered(user, open_editor, small):
    level = (small / "trial.yaml").read_bytes()
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    image.save(str(small / "scan.png"))
    user.levels.reference.use(small / "scan.png")
    user.press("i")
    user.drag((0, 0), (20, 0))
    editors = user.levels.reference.form.editors
    editors["opacity"].setValue(100)
    editors["locked"].click()
    user.drag((0, 0), (50, 0))
    user.control("s")
    canvas = open_editor(small).levels.canvas
    assert canvas.reference.x == pytest.approx(20, abs=1) and canvas.reference.locked
    assert canvas.grab().toImage().pixelColor(canvas.pixel(30, -50).toPoint()).red() > 200
    assert (small / "trial.yaml").read_bytes() == level


def test_closing_asks_and_so_does_saving_over_anothers_change(user, small, answers, rewrite):
    user.drag((0, 55), (20, 55))
    rewrite(small / "trial.yaml", "Trial", "Theirs")
    answers += ["Cancel", "Save", "Cancel"]
    assert not user.window.close() and not user.window.close()
    assert "Theirs" in (small / "trial.yaml").read_text()
    answers += ["Save", "Overwrite theirs"]
    assert user.window.close()
    assert load_project(small).level(1).level.rooms[0].things[0].x == 20


def test_taking_their_file_saves_the_rest_and_leaves_a_way_back(user, small, answers, rewrite):
    user.drag((0, 55), (20, 55))
    user.levels.level_list.add("Mine")
    rewrite(small / "trial.yaml", "Trial", "Theirs")
    answers += ["Save", "Take theirs"]
    assert not user.window.close()
    assert [level.name for level in load_project(small).levels] == ["Theirs", "Mine"]
    user.window.undo()
    assert rooms(user).level.rooms[0].things[0].x == 20


def test_a_failed_save_keeps_the_window_and_the_work(user, small, answers, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = (small / "trial.yaml").read_bytes()
    user.drag((0, 55), (20, 55))
    monkeypatch.setattr(os, "fsync", full)
    answers += ["Save", "OK"]
    assert not user.window.close() and user.workspace.unsaved
    assert (small / "trial.yaml").read_bytes() == before


def test_a_crashed_windows_work_is_offered_but_not_a_living_ones(user, open_editor, small, answers):
    user.levels.enter("den")
    user.drag((-40, 6), (20, 6))
    copy = user.window.saver.recovery.path
    user.wait(copy.exists)
    other = open_editor(small)
    other.window.saver.offer_recovery()
    assert not other.workspace.unsaved

    left = copy.read_bytes()
    answers += ["Don't save", "Recover"]
    assert user.window.close() and not copy.exists()
    copy.write_bytes(left)
    other.window.saver.offer_recovery()
    assert rooms(other).level.rooms[1].things[0].x == 20 and other.levels.room.name == "den"


def test_exports_and_the_3d_view_have_the_unsaved_edits(user, small, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    user.levels.room.level.rename("Unsaved")
    outputs = user.window.outputs
    for job, name in (jobs.export_cartridge, "out.bin"), (jobs.export_sources, "src"):
        outputs.export(job, small / name)
        user.wait(lambda: not outputs.worker.busy)
    assert b"UNSAVED" in (small / "out.bin").read_bytes()
    assert '"UNSAVED"' in (small / "src" / "levels.h").read_text()
    user.press(Key.Key_F9)
    *_, command, level, _, project = outputs.viewer.arguments()
    assert (command, load_project(project, level=level).level(1).name) == ("view3d", "Unsaved")


def test_with_no_project_one_is_offered_and_never_within_the_package(qtbot, tmp_path, monkeypatch):
    def make():
        dialog = QApplication.activeModalWidget()
        for folder in SHIPPED / "mine", tmp_path / "mine":
            dialog.path.setText(str(folder))
            dialog.make.click()

    monkeypatch.chdir(SHIPPED)
    QTimer.singleShot(0, make)
    assert first_project(None) == tmp_path / "mine"
    assert is_project(tmp_path / "mine") and not (SHIPPED / "mine").exists()


def test_without_the_extra_the_command_says_how_to_install_it(run_hero, monkeypatch):
    command = importlib.import_module("hero_tools.commands.edit")
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    result = run_hero("edit")
    assert result.status == 2 and "pip install" in result.err and "[editor]" in result.err


def test_with_no_display_it_says_so(small):
    command = [sys.executable, "-m", "hero_tools", "edit", str(small)]
    setting = {**os.environ, "QT_QPA_PLATFORM": "absent"}
    result = subprocess.run(command, env=setting, capture_output=True, text=True, timeout=120)
    assert result.returncode == 2 and "cannot open a window" in result.stderr


def test_a_fliers_handle_sets_its_heading_and_its_speed(user):
    def drag(to):
        (handle,) = (each for each in canvas.handles() if each.selection == canvas.selection)
        user.drag(handle.at, (to, 40))
        return user.levels.room.figures[min(handle.selection)[0]].values()["vx"]

    canvas = user.window.canvas
    user.press("1")
    user.click((0, 40))
    user.press("v")
    assert drag(-28) == -2
    assert drag(110) == TOP_SPEED
    assert drag(0) == 0


def test_enter_still_imports_after_a_choice_is_clicked(user, small):
    (path := small / "a.svg").write_text('<svg><path d="M0 0h9v9"/></svg>')
    with user.bot.waitActive(dialog := ImportDialog(user.window.canvas, path)):
        dialog.show()
    dialog.form.editors["replace"].setFocus()
    user.bot.keyClick(dialog.focusWidget(), Qt.Key.Key_Space)
    user.bot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert dialog.choices["replace"] and dialog.result() == dialog.DialogCode.Accepted


def test_an_imported_drawing_shows_whole(user, small, monkeypatch):
    (path := small / "a.svg").write_text('<svg><path d="M0 0h9v9"/></svg>')
    monkeypatch.setattr(dialogs, "ask_to_open", lambda *_: path)
    monkeypatch.setattr(dialogs, "agreed", lambda dialog: True)
    user.control("2")
    user.pick(user.sprites.list, "bat")
    user.control("i")
    canvas = user.window.canvas
    assert canvas.handles()
    assert all(canvas.rect().contains(canvas.pixel(*h.at).toPoint()) for h in canvas.handles())


def test_the_whole_level_names_its_rooms_however_small_they_are(user, monkeypatch):
    written = []
    user.press("l")
    user.levels.overview.magnify(0.2 / user.levels.overview.zoom)
    monkeypatch.setattr(Painter, "drawText", lambda painter, at, text: written.append(text))
    user.levels.overview.grab()
    assert sorted(written) == ["den", "porch"]
