"""Real keys under real layouts, on an X server of the test's own."""

import os
import shutil
import subprocess
import sys

import pytest

# 38 to 41 are X's codes for the first four keys of the home row.
PRESS_HOME_ROW = """
import subprocess, sys
from hero_py.screen import Window
with Window("Keys") as window:
    for layout in sys.argv[1:]:
        subprocess.run(["setxkbmap", layout], check=True)
        seen = []
        for code in "38", "39", "40", "41":
            subprocess.run(["xdotool", "mousemove", "320", "240", "key", code], check=True)
            for _, _ in zip(range(250), window.frames()):
                window.events()
                if controls := window.controller.read():
                    seen.append(controls >> 4)
                    break
        print(*seen, window.name_keys("{a} {s} {d} {f} {m} {comma}"))
"""


PRESS_IN_THE_EDITOR = """
import subprocess, sys
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from hero_tools.editor.emulator.screen import Screen
application, screen = QApplication(), Screen()
screen.resize(640, 480)
screen.show()
QTest.qWaitForWindowExposed(screen)
for layout in sys.argv[1:]:
    subprocess.run(["setxkbmap", layout], check=True)
    seen = []
    for code in "38", "39", "40", "41":
        subprocess.run(["xdotool", "windowfocus", str(screen.winId()), "key", code], check=True)
        for _ in range(250):
            QTest.qWait(20)
            if controls := screen.controls():
                seen.append(controls >> 4)
                break
    print(*seen)
"""

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["xvfb-run", "setxkbmap", "xdotool"])),
    reason="needs Xvfb, setxkbmap and xdotool",
)


def lines_of(program, *layouts):
    command = ["xvfb-run", "-a", "-s", "-screen 0 640x480x24", sys.executable, "-c", program]
    setting = {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy", "QT_QPA_PLATFORM": "xcb"}
    environment = os.environ | setting | {"PYTHONUTF8": "1"}
    printed = subprocess.check_output([*command, *layouts], env=environment, timeout=100)
    return printed.decode().splitlines()


def test_the_editors_emulator_has_the_same_keys():
    assert lines_of(PRESS_IN_THE_EDITOR, "ru", "fr") == ["1 2 4 8"] * 2


def test_the_buttons_lie_in_a_row_and_have_the_layouts_own_names():
    assert lines_of(PRESS_HOME_ROW, "us", "ru", "gr", "fr") == [
        "1 2 4 8 A S D F M Comma",
        "1 2 4 8 Ф Ы В А Ь Б",  # noqa: RUF001
        "1 2 4 8 Α Σ Δ Φ Μ Comma",  # noqa: RUF001
        "1 2 4 8 Q S D F Comma Semicolon",
    ]
