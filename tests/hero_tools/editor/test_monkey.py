"""Random use of the window on a hand-written project. Any exception in Qt's loop fails a test."""

import random
from itertools import pairwise

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication

from hero_tools.editor import dialogs
from hero_tools.editor.model.figures import all_points
from hero_tools.workers import BackgroundWorker

Key, HELD = Qt.Key, Qt.KeyboardModifier
LEVEL = """\
\ufeff# By hand.
format: 1
Name: 'Trial'   # shown
start: {room: Porch, x: -040, y: 11}
rooms:
  Porch:
    cave: &lines
    - [[-100, 70], [-100, 0],   # the floor
       [120, 0]]
    enemies:
    - &bat
      kind: Bat
      x: 0
      y: "55"
    - {<<: *bat, x: 40}
    exits: {right: den}
  den: {cave: *lines, miner: {x: -40, y: 6}, exits: {left: porch}}
"""
SVG = """<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0 Q9 30 40 0 L20 -9Z"/></svg>"""
KEYS = [*"vvvvvbcdwams135678pun.xyj[]", Key.Key_Return, Key.Key_Escape, Key.Key_Delete, Key.Key_Up]
EDITS = {
    *("Cut line", "Delete segment", "Join lines", "Scale", "Rotate", "Set travel", "Import SVG"),
    *("Add room", "Share cave", "Use outline", "Add level", "Remove level", "Set title"),
    *("Add note", "Remove note", "Change note", "Move note", "Clear sound", "Letter logo"),
    "Set speed",
}
"""What it must reach, beside plain drawing."""


def test_undo_and_redo_cover_whatever_is_done(open_editor, small, monkeypatch, effort):
    def files():
        return {path: path.read_bytes() for path in small.rglob("*.yaml")}

    def point():
        canvas = user.window.canvas
        points = [point for figure in canvas.figures for point in figure.points]
        anywhere = dice.uniform(0, canvas.width()), dice.uniform(0, canvas.height())
        return (
            dice.choice(points)
            if points and dice.random() < 0.5
            else canvas.point(QPointF(*anywhere))
        )

    def step_a_field():
        panel = user.window.tabs.currentWidget()
        for editor in list(panel.selection.form.editors.values())[-1:]:
            user.bot.keyClick(editor, dice.choice([Key.Key_Up, Key.Key_Space]))

    def drag_a_handle():
        canvas = user.window.canvas
        user.press("v")
        if dice.random() < 0.5 and canvas.figures:
            canvas.select(all_points(canvas.figures, [dice.randrange(len(canvas.figures))]))
        if dice.random() < 0.3:
            user.press(dice.choice("[]"))
        for handle in dice.sample(canvas.handles(), min(len(canvas.handles()), 1)):
            x, y = handle.at
            user.drag((x, y), (x + dice.uniform(-60, 60) / canvas.zoom, y - 30 / canvas.zoom))

    def draw_and_reshape():
        user.control("1")
        user.press("d")
        user.click(*[(dice.randint(-50, 50), dice.randint(-50, 50)) for _ in "abc"])
        user.press("v")
        decor = [at for at, each in enumerate(levels.room.figures) if each.layer == "decor"]
        user.window.canvas.select(all_points(levels.room.figures, decor[-1:]))
        for verb in "Scale", "Rotate":
            for x, y in [each.at for each in user.window.canvas.handles() if each.verb == verb][:1]:
                user.drag((x, y), (x + 20, y - 8))

    def place_and_drag():
        user.press(dice.choice("1234"))
        user.click((dice.randint(-50, 50), dice.randint(-50, 50)))
        user.press("v")
        canvas = user.window.canvas
        for x, y in [each.at for each in canvas.handles() if each.selection == canvas.selection]:
            user.drag((x, y), (x + 20, y - 8))

    def on_a_line():
        canvas = user.window.canvas
        lines = [pair for figure in canvas.figures for pair in pairwise(figure.points)]
        (x0, y0), (x1, y1) = dice.choice(lines or [(point(), point())])
        return (x0 + x1) / 2, (y0 + y1) / 2

    def cut_and_join():
        user.press("b")
        user.click(on_a_line(), held=dice.choice([HELD.NoModifier, HELD.ShiftModifier]))
        if dice.random() < 0.7:
            user.control("a")
            user.press("j")

    def use_a_menu():
        user.right_click(dice.choice([on_a_line, point])())
        if menu := QApplication.activePopupWidget():
            command = dice.choice(menu.actions())
            menu.close()
            command.trigger()
            user.activate()

    def use_a_form():
        form = dice.choice([levels.details.game_form, levels.details.room_form])
        for editor in dice.sample(list(form.editors.values()), min(len(form.editors), 1)):
            for key in "q", Key.Key_Down, Key.Key_Return:
                user.bot.keyClick(editor, key)

    def use_the_roll():
        user.control("4")
        sounds = user.window.sounds
        user.press(dice.choice(["n", Key.Key_Right, Key.Key_Delete]))
        roll, left = sounds.roll, Qt.MouseButton.LeftButton
        start, end = (
            QPoint(dice.randrange(roll.width()), dice.randrange(roll.height())) for _ in "ab"
        )
        user.bot.mousePress(roll, left, HELD.NoModifier, start)
        user.bot.mouseMove(roll, end)
        user.bot.mouseRelease(roll, left, HELD.NoModifier, end)
        dice.choice([sounds.clear, sounds.earlier, sounds.later]).trigger()
        user.control("1")

    def on_levels(act):
        def run():
            user.control("1")
            act()

        return run

    (small / "art.svg").write_text(SVG)
    monkeypatch.setattr(BackgroundWorker, "submit", lambda *_: None)
    monkeypatch.setattr(dialogs, "ask", lambda *question: dice.choice(question[3:5]))
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: f"Name {dice.randrange(99)}")
    monkeypatch.setattr(dialogs, "ask_to_open", lambda *_: small / "art.svg")
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: small / "out.svg")
    monkeypatch.setattr(dialogs, "agreed", lambda dialog: True)
    (small / "trial.yaml").write_bytes(LEVEL.replace("\n", "\r\n").encode())
    dice, before, user = random.Random(6), files(), open_editor(small)
    levels, refusals = user.levels, []
    user.window.context.refused.connect(refusals.append)
    listed, details = levels.level_list, levels.details
    commands = [levels.add_room, levels.duplicate_room, levels.remove_room]
    commands += [listed.new, listed.duplicate, listed.earlier, listed.remove]
    commands += [details.share, details.choose, details.copy, details.logo]
    acts = {
        lambda: user.press(dice.choice(KEYS)): 10,
        lambda: user.control(dice.choice("112acvvxdzyi")): 6,
        lambda: user.click(point()): 10,
        lambda: user.drag(point(), point(), dice.choice([HELD.NoModifier, HELD.ShiftModifier])): 5,
        lambda: user.double_click(point()): 1,
        on_levels(lambda: user.click_map(dice.choice(list(levels.level_map.exit_buttons)))): 1,
        on_levels(lambda: dice.choice(commands).trigger()): 3,
        on_levels(lambda: [details.share.trigger(), details.choose.trigger()]): 1,
        on_levels(lambda: [listed.duplicate.trigger(), listed.remove.trigger()]): 0.5,
        on_levels(place_and_drag): 1,
        draw_and_reshape: 1,
        step_a_field: 2,
        drag_a_handle: 3,
        cut_and_join: 2,
        use_a_menu: 2,
        use_a_form: 1,
        use_the_roll: 2,
    }
    labels = set()
    for count, act in enumerate(dice.choices(list(acts), acts.values(), k=3000 * effort)):
        if not user.window.canvas:
            user.control("1")
        act()
        labels |= {step.label for step in user.workspace.done[-3:]}
        if count > 200 * effort and labels >= EDITS:
            break
    assert labels >= EDITS
    assert not [text for text in refusals if "as text" in text]

    user.control("s")
    monkeypatch.setattr(dialogs, "ask", lambda *_: "Don't save")
    after, steps = files(), len(user.workspace.done)
    assert steps > 10 and b"\n" not in after.get(small / "trial.yaml", b"").replace(b"\r\n", b"")
    for move, wanted in (user.window.undo, before), (user.window.redo, after):
        for _ in range(steps):
            move()
        assert user.window.saver.save() and files() == wanted
