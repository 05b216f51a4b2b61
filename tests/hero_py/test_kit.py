"""The kit's parts: right in Python, and the same on the cartridge."""

import math
from collections import Counter

import pytest

from hero_py import kit
from hero_py.picture import Picture

EVERY_PART = """
from dataclasses import dataclass, field

from hero_py.kit import *


@dataclass(frozen=True)
class Sprites:
    ball: Sprite
    bat: Sprite


@dataclass(frozen=True)
class Sounds:
    hum: Sound
    ping: Sound


@dataclass
class Sampler:
    sprites: Sprites
    sounds: Sounds
    chip: Chip = field(default_factory=Chip)
    random: Random = field(default_factory=Random)
    tick: u8 = 0
    wide: int = 0
    count: u16 = 0
    sine: int = 0
    cosine: int = 0
    near: bool = False
    met: bool = False

    def step(self, controls: Control) -> None:
        self.tick = (self.tick + 1) & 0xFF
        self.wide = self.random.randint(-32768, 32766) >> self.random.randrange(16)
        self.count = self.random.roll() >> self.random.randrange(16)
        self.sine, self.cosine = sin(self.wide), cos(self.wide)
        self.near = overlap(self.wide, self.sine, self.cosine, -self.sine, self.count, 300)
        self.met = sprites_overlap(self.sprites.ball, self.sine >> 4, 0, self.sprites.bat, 0, 1)
        if controls & Control.UP:
            self.chip.play(self.sounds.hum)
        if self.random.chance(20):
            self.chip.play(self.sounds.ping)

    def draw(self, pen: Pen) -> None:
        pen.intensity(0x5F)
        pen.shape(self.sprites.ball.frame(self.tick), 0, 100, self.met)
        match self.tick & 3:
            case 0:
                write(pen, "!\\"#$%&'()*+,-./0123456789:;", -125, 60)
            case 1:
                write_centred(pen, "<=>?@ABCDEFGHIJKLM", 40)
            case 2:
                write(pen, "", 0, 0)
                write(pen, "nopqrstuvwxyz[~]!", -100, 20)
        write_number(pen, self.wide, -100, 0)
        write_on(pen, " x ")
        write_unsigned_on(pen, self.count)
        write_unsigned(pen, self.count, -100, -20)
"""
SPRITES = """\
format: 1
sprites:
  ball: {frames: [[[[-3, 0], [0, 3], [3, 0]]], [[[-3, 0], [0, -3], [3, 0]]]]}
  bat: {frames: [[[[-9, -2], [9, 2]]]]}
"""
SOUNDS = """\
format: 1
sounds:
  hum: {channel: 0, notes: [{noise: 9, frames: 3}]}
  ping: {channel: 0, fade: 2, notes: [{tone: A4, frames: 5}, {tone: A5}]}
"""


def test_every_part_is_the_same_on_the_cartridge(own_game, run_hero):
    own_game(EVERY_PART, sprites=SPRITES, sounds=SOUNDS)
    result = run_hero("diff", "--fuzz", 2000, "--json")
    assert (result.status, result.json["unreached"]) == (0, []), result.err


def test_a_sound_is_heard_and_a_later_one_interrupts_it(own_game):
    from hero_py import Game
    from hero_py.content import load_project

    game = Game(load_project(own_game(EVERY_PART, sprites=SPRITES, sounds=SOUNDS)).content())
    heard = []
    for _ in range(100):
        game.step(kit.Control.UP)
        heard.append((game.state.chip.voices[0].cue, game.sound[0], game.sound[8]))
    first = next(at for at, (cue, _, _) in enumerate(heard) if cue == 2)
    assert heard[first : first + 3] == [(2, 213, 15), (2, 213, 13), (2, 213, 11)]
    assert 1 in {cue for cue, _, _ in heard}


def test_sine_and_cosine_are_the_nearest_256ths():
    for angle in range(-300, 300):
        assert kit.sin(angle) == round(256 * math.sin(angle * math.tau / 256))
        assert kit.cos(angle) == round(256 * math.cos(angle * math.tau / 256))


@pytest.mark.parametrize("seed", [0, 1, 40_000])
def test_chance_gives_every_number_before_it_repeats(seed):
    random = kit.Random(seed)
    assert {random.roll() for _ in range(65_535)} == set(range(1, 65_536))


def test_chance_is_even():
    random = kit.Random()
    dice = Counter(random.randint(1, 6) for _ in range(6000))
    assert sorted(dice) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in dice.values())
    assert 1400 < sum(random.chance(64) for _ in range(6000)) < 1600


@pytest.mark.parametrize("number", [0, 7, 10, 105, 1000, 32_767, -1, -32_768])
def test_a_number_looks_like_its_text(number):
    as_number, as_text = Picture(), Picture()
    kit.write_number(as_number, number, -20, 5)
    kit.write(as_text, str(number), -20, 5)
    assert as_number.strokes == as_text.strokes != []


def test_boxes_that_only_touch_do_not_overlap():
    assert [kit.overlap(0, 0, x, 3, 10, 4) for x in (-10, -9, 9, 10)] == [False, True, True, False]
    assert not kit.overlap(0, 0, 0, 4, 10, 4)
    assert not kit.overlap(-32_768, 0, 32_767, 0, 10, 4)
