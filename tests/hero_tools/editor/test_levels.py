"""A day's work on levels, with the mouse and the keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from hero_py.content import load_project
from hero_py.content.caves import kinds_of
from hero_py.rules.atlas import Way
from hero_py.ruleset import cave_rules
from hero_tools.checker import check_level
from hero_tools.editor import dialogs
from hero_tools.editor.drawing.view import load_image
from hero_tools.editor.model.recovery import Recovery
from hero_tools.editor.model.workspace import Workspace

KINDS = kinds_of(cave_rules())
Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier


def level(user, number=1):
    return load_project(user.workspace.folder, user.workspace.texts).level(number)


def test_undo_brings_back_a_line_that_esc_cancelled_and_a_crash_keeps_one_half_drawn(user, small):
    user.press("d")
    user.click((0, 20), (20, 20))
    user.window.saver.copy()
    assert not user.workspace.unsaved
    recovery = Recovery(later := Workspace(small))
    recovery.restore(*recovery.others())
    user.press(Key.Key_Escape)
    assert not level(user).rooms[0].decor
    user.control("z")
    assert level(user).rooms[0].decor == (((0, 20), (20, 20)),)
    assert later.text(small / "trial.yaml") == user.workspace.text(small / "trial.yaml")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("sprites.yaml", "format: 1", "format: 1 "), ("trial.yaml", "rooms:", "rooms:\n  more: {}")],
)
def test_a_reload_leaves_what_is_half_typed(user, small, rewrite, file, old, new):
    user.type(user.levels.details.room_form.editors["name"], "attic")
    rewrite(small / file, old, new)
    user.window.saver.follow_disk()
    assert user.workspace.done[-1].theirs
    user.press(Key.Key_Return)
    assert "attic" in level(user).room_names


def test_levels_are_removed_with_their_solutions_and_the_loss_of_the_demo_is_told(
    open_editor, copy, monkeypatch
):
    user, told = open_editor(copy.folder), []
    monkeypatch.setattr(dialogs, "ask", lambda *asked: told.append(asked[2]) or asked[4])
    before, rows = load_project(copy.folder), user.levels.level_list
    gone = before.levels[before.demo_level - 1 :][:2]
    user.pick(rows.list, gone[0].name)
    user.pick(rows.list, gone[1].name, SHIFT)
    rows.remove.trigger()
    user.control("s")
    after = load_project(copy.folder)
    assert "no demo" in told[0] and len(after.levels) == len(before.levels) - 2
    assert not [path for each in gone for path in copy.folder.rglob(f"{each.path.stem}.*")]
    assert check_level(after, before.demo_level).solved
    user.control("z")
    user.control("s")
    assert load_project(copy.folder).demos == before.demos


def test_a_finished_cave_gains_an_exit_in_one_step(user, small, answers):
    before = (small / "trial.yaml").read_text()
    answers.append("Open the way")
    user.click_map(Way.UP)
    assert user.levels.room.name == "room 3" and user.problems() == []
    user.control("z")
    assert user.workspace.text(small / "trial.yaml") == before


def test_a_line_is_cut_by_tool_and_by_menu_and_joined_again(user):
    user.levels.enter("den")
    cave = level(user).rooms[1].cave
    user.press("b")
    user.click((-20, 70))
    user.right_click((80, 30))
    user.choose("Delete segment")
    assert level(user).rooms[1].cave == (
        cave[0][:2],
        ((80, 70), (-20, 70)),
        ((-20, 70), (-120, 70)),
    )
    user.control("a")
    user.press("j")
    user.press("v")
    user.drag((70, -10), (90, 80))
    user.press("j")
    assert level(user).rooms[1].cave == ((*cave[0][:3], (-20, 70), cave[0][3]),)


def test_handles_scale_and_turn_a_selection(user):
    def handle(verb):
        return max(each.at for each in user.window.canvas.handles() if each.verb == verb)

    user.press("d")
    user.click((0, 20), (20, 20), (20, 32))
    user.press("v")
    user.click((10, 20))
    x, y = handle("Scale")
    user.drag((x, y), (x + 20, y + 8))
    assert level(user).rooms[0].decor == (((0, 20), (40, 20), (40, 40)),)
    user.drag(handle("Rotate"), (-20, 30))
    assert level(user).rooms[0].decor == (((30, 10), (30, 50), (10, 50)),)


def test_hazards_are_set_by_their_ends_and_several_at_once_and_the_miner_drops(user):
    user.levels.toolbox.tools["Raft"].trigger()
    user.click((-60, 28))
    user.levels.toolbox.tools["Bat"].trigger()
    user.click((60, 40))
    user.press("m")
    user.click((80, 60))
    user.press("v")
    user.drag((0, 28), (20, 28))
    user.click((0, 55))
    user.click((60, 40), held=SHIFT)
    user.type(user.levels.selection.form.editors["vx"], "1")
    user.press(Key.Key_Return)
    *things, miner = level(user).level.rooms[0].things
    bat, raft = KINDS["bat"].rule, KINDS["raft"].rule
    assert things == [bat(0, 55, 1), bat(60, 40, 1), raft(-60, 28, 80)] and miner.y < 12
    user.problems()
    patrol = user.levels.canvas.patrols[0, 55]
    assert patrol[0][0] < -80 and patrol[-1][0] > 100


def test_a_shared_cave_is_checked_in_every_level_and_all_that_broke_are_solved(user, small):
    user.levels.room.share("porch")
    user.levels.level_list.add("Twin", small / "trial.yaml")
    solver, rows = user.levels.findings.solver, user.levels.level_list.list
    assert user.problems() == [] and "No solution" in rows.item(0).toolTip()
    solver.solve_all.trigger()
    user.wait(lambda: not solver.worker.busy and user.levels.findings.current)
    assert not solver.unsolved and not rows.item(0).toolTip()
    user.drag((-100, 0), (-100, 20))
    assert user.problems() and all("Problems" in rows.item(at).toolTip() for at in (0, 1))
    user.pick(user.levels.findings.list, "Trial")
    assert user.levels.room.level.path == small / "trial.yaml"
    user.control("z")
    user.control("s")
    assert all(check_level(load_project(small), number).solved for number in (1, 2))


def test_a_recording_is_watched_from_room_to_room_and_a_death_is_marked(user, small, monkeypatch):
    def watch():
        user.press(Key.Key_F4)
        user.choose("Recording…")
        user.wait(lambda: bar.replay)

    bar, canvas = user.levels.replay_bar, user.levels.canvas
    monkeypatch.setattr(dialogs, "ask_to_open", lambda *_: small / "walk.yaml")
    watch()
    bar.scrubber.setValue(bar.scrubber.maximum())
    assert user.levels.room.name == "den" and canvas.picture and not canvas.deaths
    user.press("a")
    user.drag((-100, 0), (-80, 68))
    assert not bar.replay and not canvas.picture
    watch()
    assert {(room, x < -100) for room, x, _ in canvas.deaths} == {(1, True)}

    user.control("z")
    user.press(Key.Key_F4)
    user.choose("Model player: expert")
    user.wait(lambda: bar.replay)
    assert "of 16 runs reached the miner" in user.window.status.line.text()
    assert bar.replay.route[-1][0] == 1


def test_a_level_that_is_not_yaml_says_so_and_takes_no_drawing(open_editor, small, rewrite):
    rewrite(small / "trial.yaml", "rooms:", "rooms: [")
    levels = open_editor(small).levels
    assert "bad YAML" in levels.room.level.fault and not levels.canvas.isEnabled()


def test_the_window_fits_a_small_screen_and_opens_as_it_was_left(user, open_editor, small):
    least = user.window.minimumSizeHint()
    assert least.width() <= 900 and least.height() <= 470  # 1920 by 1080 at 200%, less its bars
    user.window.resize(780, 500)
    user.levels.enter("den")
    for tab in "3421":
        user.control(tab)
    size = user.levels.canvas.size()
    user.window.close()
    again = open_editor(small)
    assert again.levels.canvas.height() > size.height() * 0.8
    assert again.levels.room.name == "den" and again.window.height() == 500


def test_black_strokes_on_nothing_can_be_seen(qtbot, tmp_path):
    image = QImage(40, 40, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.drawLine(0, 20, 40, 20)
    image.save(str(tmp_path / "ink.png"))
    assert load_image(tmp_path / "ink.png").pixelColor(5, 20).name() == "#ffffff"
