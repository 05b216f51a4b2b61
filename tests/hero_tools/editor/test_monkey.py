"""Random use of the window on a hand-written project. Any exception in Qt's loop fails a test."""

import random

from PySide6.QtCore import QPointF, Qt

from hero_tools.editor.model.lanes import Lane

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
KEYS = [*"vvvcdwams1358pun.xy", Key.Key_Return, Key.Key_Escape, Key.Key_Delete, Key.Key_Up]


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

    monkeypatch.setattr(Lane, "submit", lambda *_: None)
    (small / "trial.yaml").write_bytes(LEVEL.replace("\n", "\r\n").encode())
    dice, before, user = random.Random(6), files(), open_editor(small)
    levels, refusals = user.levels, []
    user.window.context.refused.connect(refusals.append)
    commands = [
        levels.add_room,
        levels.remove_room,
        levels.level_list.earlier,
        levels.level_list.remove,
    ]
    acts = {
        lambda: user.press(dice.choice(KEYS)): 10,
        lambda: user.control(dice.choice("112acvvxdzy")): 5,
        lambda: user.click(point()): 10,
        lambda: user.drag(point(), point(), dice.choice([HELD.NoModifier, HELD.ShiftModifier])): 5,
        lambda: user.double_click(point()): 1,
        lambda: user.click_map(dice.choice(list(levels.level_map.exit_buttons))): 1,
        lambda: dice.choice(commands).trigger(): 0.5,
        lambda: levels.level_list.add("More"): 0.1,
        step_a_field: 2,
    }
    for act in dice.choices(list(acts), acts.values(), k=150 * effort):
        act()
    assert not [text for text in refusals if "as text" in text]

    user.control("s")
    after, steps = files(), len(user.workspace.done)
    assert steps > 10 and b"\n" not in after[small / "trial.yaml"].replace(b"\r\n", b"")
    for move, wanted in (user.window.undo, before), (user.window.redo, after):
        for _ in range(steps):
            move()
        assert user.window.saver.save() and files() == wanted
