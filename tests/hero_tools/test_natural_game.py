"""A game as people first write one, with lists, tuples and plain enums in its state."""

import copy
import json
import pickle
from dataclasses import dataclass

import pytest

from hero_py import Game
from hero_py.content import load_project
from hero_py.kit import bounded
from hero_tools.cartridge import RomGame

GLIDER = """\
import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated

from hero_py.kit import Control, Pen, Random, Shape, bounded

COS = [round(32 * math.cos(i * math.tau / 16)) for i in range(16)]
HILLS = [(-120, -50), (-40, -95), (10, -95), (70, -20), (120, -70)]
WING = ((-6, 0), (0, 3), (6, 0))
MARK = {False: Shape((((0, 0), (4, 0)),)), True: Shape((((0, 0), (0, 4)),))}


class Stage(Enum):
    ALOFT = auto()
    DOWN = auto()


@dataclass
class Crumb:
    x: int = 0
    y: int = 0
    life: Annotated[int, range(1, 30)] = 20
    stage: Stage = Stage.ALOFT


def spin(x: int, y: int, angle: int):
    c, s = COS[angle], COS[angle - 4]
    return (x * c - y * s) // 32, (x * s + y * c) // 32


def height(x: int):
    for (x0, y0), (x1, y1) in zip(HILLS, HILLS[1:]):
        if x0 <= x <= x1:
            return y0 + (y1 - y0) * (x - x0) // (x1 - x0)
    return 0


@dataclass
class Glider:
    place: tuple[int, int] = (0, 60)
    angle: int = 0
    stage: Stage = Stage.ALOFT
    crumbs: list[Crumb] = bounded(4)
    dice: Random = field(default_factory=Random)

    def step(self, controls: Control):
        self.crumbs = [crumb for crumb in self.crumbs if crumb.life > 1]
        for crumb in self.crumbs:
            crumb.life -= 1
        if self.stage == Stage.DOWN:
            self.place, self.stage = (self.dice.randint(-90, 90), 60), Stage.ALOFT
        if controls & Control.LEFT:
            self.angle = (self.angle + 1) % 16
        x, y = self.place
        dx, dy = spin(2, 0, self.angle)
        self.place = max(-100, min(x + dx, 100)), min(y + dy - 1, 100)
        if controls & Control.BUTTON_1 and len(self.crumbs) < 4:
            self.crumbs.append(Crumb(x, y, stage=self.stage))
        if y <= height(x) or x * x + y * y < 25:
            self.stage = Stage.DOWN

    def draw(self, pen: Pen):
        pen.move(*HILLS[0])
        for x, y in HILLS[1:]:
            pen.line(x, y)
        pen.move(*self.place)
        for point in WING:
            dx, dy = spin(*point, self.angle)
            pen.line(self.place[0] + dx, self.place[1] + dy)
        for crumb in self.crumbs:
            pen.shape(MARK[crumb.life > 10], crumb.x, crumb.y, False)
"""


def test_it_passes_lockstep(own_game, run_hero):
    own_game(GLIDER)
    assert "No difference in 1,500 frames" in run_hero("diff", "--fuzz", "1500").out


@pytest.mark.parametrize("side", ["python", "rom"])
def test_a_trace_shows_a_list_and_names_an_enum(own_game, run_hero, side):
    own_game(GLIDER, run="format: 1\ninputs: [1 button1, 20 idle]\n")
    rows = [json.loads(row) for row in run_hero("trace", "run.yaml", "--on", side).out.splitlines()]
    keys = "crumbs.count", "crumbs[0].y", "crumbs[0].life", "place[0]", "stage"
    assert [rows[0][key] for key in keys] == [1, 60, 20, 2, "aloft"]
    assert [rows[-1][key] for key in keys] == [0, 0, 0, 42, "aloft"]


def test_what_a_list_leaves_unused_makes_no_difference(own_game):
    content = load_project(own_game(GLIDER)).content()
    game, rom = Game(content), RomGame(content)
    layout = game.rules.layout
    dirty = {"crumbs.count": 1, "crumbs[0].life": 5, "crumbs[2].x": 77, "crumbs[3].life": 99}
    values = tuple((layout.named(game.snapshot()) | dirty | {"stage": 1}).values())
    assert layout.in_range(values) and not layout.strays(values)
    for machine in game, rom:
        machine.restore(values)
        machine.step(0)
    assert game.snapshot() == rom.snapshot()
    assert [crumb.life for crumb in game.state.crumbs] == [4]


def test_overfilling_is_told_with_its_line(own_game, run_hero):
    own_game(
        GLIDER.replace(" and len(self.crumbs) < 4", ""), run="format: 1\ninputs: [9 button1]\n"
    )
    result = run_hero("trace", "run.yaml")
    assert "play.py:" in result.err and "crumbs has room for 4 items, not 5" in result.err


@dataclass
class Loose:
    marks: list[int] = bounded(2, lambda: [7])


@dataclass(slots=True)
class Slotted:
    marks: list[int] = bounded(2, lambda: [7])


@pytest.mark.parametrize("cls", [Loose, Slotted])
@pytest.mark.parametrize(
    "overfill",
    [
        "it.marks.append(1); it.marks.append(2)",
        "it.marks = [n for n in (1, 2)]; it.marks.insert(0, 3)",
        "it.marks = [1, 2, 3]",
        "it.marks += [1, 2]",
        "it.marks[:] = [1, 2, 3]",
    ],
)
def test_a_bounded_list_raises_however_it_is_overfilled(cls, overfill):
    for it in cls(), copy.deepcopy(cls()), pickle.loads(pickle.dumps(cls())):
        assert it.marks == [7]
        with pytest.raises(OverflowError, match="marks has room for 2"):
            exec(overfill, {"it": it})
        assert len(it.marks) <= 2
