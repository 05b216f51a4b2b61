"""How long the editor's user waits, in the shipped level with the most points.

    python benchmarks/editor.py

It works the real window with mouse and key events, off screen unless QT_QPA_PLATFORM says
otherwise. QT_SCALE_FACTOR=2 measures a dense display. Times are by the wall clock, and medians.
"""

import os
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hero_tools.editor import theme
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.room import Room
from hero_tools.editor.shell.start import open_window
from hero_tools.editor.shell.window import SIZE, Window
from hero_tools.projects import create_project

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PATIENCE = 120
EDITS = 9


def wait(until: Callable[[], object]) -> float:
    """Let the window work. Gives the most seconds for which it did not answer."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1), [time.perf_counter()]

    def look() -> None:
        ticks.append(time.perf_counter())
        if until() or ticks[-1] > ticks[0] + PATIENCE:
            loop.quit()

    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    assert until(), "the editor never got there"
    return max(after - before for before, after in pairwise(ticks))


def timed(work: Callable[..., object], *arguments: object) -> float:
    """The seconds of some work, and of the repaint that it asks for."""
    began = time.perf_counter()
    work(*arguments)
    QApplication.processEvents()
    return time.perf_counter() - began


def show_largest(window: Window) -> None:
    """Go to the fullest room of the fullest level."""

    def points(*rooms: Room) -> int:
        return sum(len(figure.points) for room in rooms for figure in room.figures)

    levels = (Level(window.workspace, path) for path in window.levels.campaign.levels)
    rooms = max(
        ([Room(each, name) for name in each.rooms] for each in levels), key=lambda r: points(*r)
    )
    window.levels.go(max(rooms, key=points).location)


def drag(window: Window) -> dict[str, float]:
    """Drag a vertex and drop it; then pan."""
    canvas = window.levels.canvas
    at = canvas.pixel(*canvas.figures[0].points[1]).toPoint()
    path = [at + QPoint(step // 2, step % 20) for step in range(100)]
    moves, drops = [], []
    for _ in range(5):
        wait(lambda: window.levels.findings.current)
        QTest.mousePress(canvas, LEFT, PLAIN, at)
        moves += [timed(QTest.mouseMove, canvas, to) for to in path]
        drops.append(timed(QTest.mouseRelease, canvas, LEFT, PLAIN, path[-1]))
        assert window.workspace.undo(), "the drag moved nothing"
    wait(lambda: window.levels.findings.current)
    QTest.mousePress(canvas, Qt.MouseButton.MiddleButton, PLAIN, at)
    pans = [timed(QTest.mouseMove, canvas, to) for to in path]
    QTest.mouseRelease(canvas, Qt.MouseButton.MiddleButton, PLAIN, path[-1])
    return {
        "drag_repaint_ms": 1000 * median(moves),
        "drag_repaint_worst_ms": 1000 * max(moves),
        "drop_ms": 1000 * median(drops),
        "pan_repaint_ms": 1000 * median(pans),
    }


def drag_while_checking(window: Window) -> dict[str, float]:
    """Drag a vertex, a move every 8 ms, for as long as every level takes to be checked afresh."""
    canvas, findings, workspace = window.levels.canvas, window.levels.findings, window.workspace
    tuning = workspace.folder / "tuning.yaml"
    workspace.change(
        "Remark", {tuning: f"{workspace.text(tuning)}# Every level depends on this.\n"}
    )
    at, began, moves = canvas.pixel(*canvas.figures[0].points[1]).toPoint(), time.perf_counter(), []
    QTest.mousePress(canvas, LEFT, PLAIN, at)
    while not findings.current:
        moves.append(timed(QTest.mouseMove, canvas, at + QPoint(10, 10 + len(moves) % 20)))
        time.sleep(0.008)
    QTest.mouseRelease(canvas, LEFT, PLAIN, at)
    return {
        "check_all_s": time.perf_counter() - began,
        "checking_drag_repaint_ms": 1000 * median(moves),
        "checking_drag_repaint_p99_ms": 1000 * quantiles(moves, n=100)[-1],
        "checking_drag_repaint_worst_ms": 1000 * max(moves),
    }


def edit_to_running(window: Window) -> dict[str, float]:
    """From a key that moves a vertex to where it never was, through F5, to a drawn frame."""
    canvas, emulator = window.levels.canvas, window.emulator

    def edit_and_test() -> None:
        QTest.keyClick(canvas, Qt.Key.Key_Down)
        QTest.keyClick(canvas, Qt.Key.Key_F5)
        assert not emulator.run
        wait(lambda: emulator.run and len(emulator.tube.strokes))

    times = []
    for _ in range(EDITS):
        window.tabs.setCurrentWidget(window.levels)
        wait(lambda: window.levels.findings.current)
        canvas.select([(0, 1)])
        emulator.tube.strokes = ()
        times.append(timed(edit_and_test))
    window.tabs.setCurrentWidget(window.levels)
    while window.workspace.undo():
        pass
    return {"edit_to_running_s": median(times), "edit_to_running_worst_s": max(times)}


def session(project: Path) -> dict[str, float]:
    window = open_window(project)
    findings = window.levels.findings
    window.resize(*SIZE)
    QTest.qWaitForWindowActive(window)
    show_largest(window)
    QApplication.processEvents()
    figures = {"cold_build_stall_ms": 1000 * wait(lambda: findings.bytes.value)}
    figures |= drag(window) | drag_while_checking(window) | edit_to_running(window)
    wait(lambda: findings.current)
    findings.solver.solve.trigger()
    figures["search_stall_ms"] = 1000 * wait(lambda: findings.route)
    window.close()
    return figures


def measure() -> dict[str, float]:
    """Every figure, with a project, a cache and settings of its own."""
    with TemporaryDirectory() as name, patch.dict(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ |= {"XDG_CACHE_HOME": name, "XDG_STATE_HOME": name, "SDL_AUDIODRIVER": "dummy"}
        theme.dress(QApplication.instance() or QApplication([]))
        create_project(project := Path(name, "project"))
        return session(project)


if __name__ == "__main__":
    for what, figure in measure().items():
        print(f"{what:32}{figure:8.3f}")
