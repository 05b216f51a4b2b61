"""The WebAssembly against Python: state, sound and picture after every frame.

HERO_FUZZ=50 plays every solution, and 100,000 random frames of each game.
"""

import zlib
from base64 import b64decode
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from hero_py.content import Run, load_project, load_script
from hero_py.game import Game
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback
from hero_tools.share.page import page

RANDOM_FRAMES = 2000
PLAY = """async ([start, inputs]) => {
  const game = await Machine.powerOn(data.build), rows = [];
  if (start) game.restore(start);
  for (const [frames, controls] of inputs) for (let frame = 0; frame < frames; frame++) {
    game.step(controls);
    const strokes = game.strokes();
    rows.push(...game.snapshot(), ...game.sound, strokes.length, ...strokes);
  }
  const bytes = await transformed(new Float32Array(rows), new CompressionStream("deflate"));
  return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}"""
ODD_CONTENT = """
from abc import ABC
from dataclasses import dataclass
from typing import NamedTuple

from hero_py.kit import Control, Pen, Shape, bounded, i8, u8

DART = Shape((((0, 8), (5.3, -4), (-5, -4), (0, 8)), ((1, 1), (1, 1))), turns=True)
FLAG = Shape((((0, 0), (0, 9), (4, 7)),), advance=7)


@dataclass(frozen=True)
class Prize(ABC):
    worth: u8

    def bonus(self) -> int:
        return self.worth


@dataclass(frozen=True)
class Coin(Prize):
    pass


@dataclass(frozen=True)
class Chest(Prize):
    extra: int
    flags: tuple[Shape, ...]

    def bonus(self) -> int:
        return self.extra + len(self.flags)


PRIZES: tuple[Prize, ...] = (Coin(3), Chest(1, -700, (FLAG, FLAG)), Chest(2, 300, ()))


class Spot(NamedTuple):
    x: i8
    y: i8


@dataclass
class Spark:
    age: u8 = 0


@dataclass
class Odd:
    angle: u8 = 0
    double: int = 0
    pair: tuple[u8, int] = (0, 0)
    spot: Spot = Spot(1, 2)
    sparks: list[Spark] = bounded(3)

    def step(self, controls: Control) -> None:
        self.angle = (self.angle + 1) & 255
        self.double = PRIZES[self.angle % 3].bonus()
        self.pair = (self.angle, -self.angle)
        self.spot = Spot(self.angle & 63, -3)
        if controls & Control.LEFT and len(self.sparks) < 3:
            self.sparks.append(Spark(self.angle))
        elif controls & Control.RIGHT and self.sparks:
            self.sparks.pop()

    def draw(self, pen: Pen) -> None:
        pen.turned(DART, self.spot.x, self.spot.y, self.angle, 8 + self.angle % 57)
        pen.line(20, 20)
        pen.intensity(self.angle & 3)
        pen.shape(FLAG, -50, 3, self.angle > 100)
        pen.follow(FLAG)
        pen.line(-128, 127)
"""


def assert_same(tab, playback):
    script, game = playback.script, Game(playback.content)
    start = playback.start and [*map(int, playback.start)]
    data = b64decode(tab.evaluate(PLAY, [start, [[*run] for run in script.inputs]]))
    theirs, at = np.frombuffer(zlib.decompress(data), np.float32), 0
    for frame, controls in enumerate(playback.controls(game), 1):
        game.step(controls)
        strokes = np.ravel(game.strokes())
        ours = np.concatenate([game.snapshot(), [*game.sound, len(strokes)], strokes])
        errors = abs(theirs[at : (at := at + len(ours))] - ours)
        assert errors.max() < 0.01, f"{script.path}, frame {frame}, number {errors.argmax()}"
    assert at == len(theirs)


def assert_same_at_random(tab, project, frames):
    rng = Random(17)
    while frames > 0:
        script = hooks_for(project).random_script(rng, min(frames, 1000))
        runs = tuple(step for step in script.inputs if isinstance(step, Run))
        script = replace(script, inputs=runs, settings={})  # A page has its tuning built in.
        assert_same(tab, Playback(project, script))
        frames -= script.frames


def test_the_solutions(visit, shipped, shipped_page, effort):
    tab, paths = visit(shipped_page), hooks_for(shipped).solutions()
    for path in paths if effort > 1 else paths[25::30]:
        assert_same(tab, Playback(shipped, load_script(path)))


def test_random_play(visit, shipped, shipped_page, effort):
    assert_same_at_random(visit(shipped_page), shipped, RANDOM_FRAMES * effort)


@pytest.mark.parametrize("name", ["lander", "rocks"])
def test_an_example_game(name, visit, run_hero, tmp_path, effort):
    run_hero("init", name, "--example", name)
    run_hero("share", "--project", name)
    tab, project = visit(tmp_path / "game.html"), load_project(tmp_path / name)
    for path in hooks_for(project).solutions() if effort > 1 else ():
        assert_same(tab, Playback(project, load_script(path)))
    assert_same_at_random(tab, project, RANDOM_FRAMES * effort)


def test_every_kind_of_content_and_every_call_of_the_pen(visit, own_game, tmp_path):
    project = load_project(own_game(ODD_CONTENT))
    (tmp_path / "odd.html").write_text(page(project), "utf-8")
    assert_same_at_random(visit(tmp_path / "odd.html"), project, 600)
