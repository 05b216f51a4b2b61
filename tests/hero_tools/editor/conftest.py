import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hero_tools.editor import dialogs
from hero_tools.editor.model import recovery
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.workspace import Workspace
from hero_tools.editor.shell.window import Window
from hero_tools.projects import create_project

PATIENCE = 40_000
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture(autouse=True)
def own_state(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setattr(recovery, "user_state_path", lambda name: folder)


@pytest.fixture
def workspace(small):
    return Workspace(small)


@pytest.fixture
def copy(tmp_path):
    create_project(tmp_path)
    return Workspace(tmp_path)


@pytest.fixture
def room(workspace):
    """A room of the small project's level, as it now is."""
    return lambda name="porch": Room(Level(workspace, workspace.folder / "trial.yaml"), name)


@pytest.fixture
def answers(monkeypatch):
    """What the user will answer, in order. A question with no answer fails the test."""
    given = []

    def ask(parent, text, detail, *choices, risky=False):
        assert given and given[0] in choices, f"{text} {detail} {choices}"
        return given.pop(0)

    monkeypatch.setattr(dialogs, "ask", ask)
    return given


class User:
    """Works an editor's window with the mouse and the keys. Places are in units."""

    def __init__(self, qtbot, folder):
        self.bot, self.window = qtbot, Window(folder)
        self.levels, self.sprites = self.window.levels, self.window.sprites
        self.emulator, self.workspace = self.window.emulator, self.window.workspace
        with qtbot.waitActive(self.window):
            self.window.show()

    def press(self, key, held=PLAIN):
        self.bot.keyClick(self.window.focusWidget(), key, held)

    def control(self, key):
        self.press(key, Qt.KeyboardModifier.ControlModifier)

    def click(self, *points, held=PLAIN):
        for point in points:
            self.bot.mouseClick(self.window.canvas, LEFT, held, self._pixel(point))

    def right_click(self, point):
        self.bot.mouseClick(
            self.window.canvas, Qt.MouseButton.RightButton, PLAIN, self._pixel(point)
        )

    def choose(self, text):
        """Pick from the menu that is open."""
        menu = QApplication.activePopupWidget()
        command = next(each for each in menu.actions() if each.text() == text)
        self.bot.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(command).center())
        self.activate()

    def activate(self):
        """Off screen, nothing gives the keys back to a window when its menu closes."""
        self.window.activateWindow()
        QApplication.processEvents()

    def type(self, editor, text):
        QApplication.processEvents()
        editor.setFocus()
        editor.selectAll()
        self.bot.keyClicks(editor, text)

    def double_click(self, point):
        self.bot.mouseDClick(self.window.canvas, LEFT, PLAIN, self._pixel(point))

    def drag(self, start, end, held=PLAIN):
        self.bot.mousePress(self.window.canvas, LEFT, held, self._pixel(start))
        self.bot.mouseMove(self.window.canvas, self._pixel(end))
        self.bot.mouseRelease(self.window.canvas, LEFT, held, self._pixel(end))

    def pick(self, rows, text, held=PLAIN):
        item = rows.findItems(text, Qt.MatchFlag.MatchContains)[0]
        rows.scrollToItem(item)
        self.bot.mouseClick(rows.viewport(), LEFT, held, rows.visualItemRect(item).center())

    def click_map(self, way):
        level_map = self.levels.level_map
        self.bot.mouseClick(
            level_map, LEFT, PLAIN, level_map.pixel(*level_map.exit_buttons[way].at).toPoint()
        )

    def wait(self, until):
        self.bot.waitUntil(lambda: bool(until()), timeout=PATIENCE)

    def problems(self):
        self.wait(lambda: self.levels.findings.current)
        return [problem.cause for problem in self.levels.findings.problems]

    def _pixel(self, point):
        return self.window.canvas.pixel(*point).toPoint()


@pytest.fixture
def open_editor(qtbot, answers):
    users = []

    def start(folder):
        users.append(User(qtbot, folder))
        return users[-1]

    yield start
    for user in users:
        answers[:] = ["Don't save"]
        user.window.close()
        user.window.deleteLater()


@pytest.fixture
def user(open_editor, small):
    return open_editor(small)
