"""The example games are exact on the cartridge, hold 50 Hz, and can be played well."""

import json
from pathlib import Path
from random import Random

import pytest

from hero_py.content import load_project
from hero_py.kit import Control
from hero_tools.cartridge import RomGame
from hero_tools.projects import EXAMPLES, examples


@pytest.mark.parametrize("name", examples())
def test_an_example_passes_lockstep_on_its_scripts_and_when_fuzzed(run_hero, effort, name):
    assert run_hero("init", ".", "--example", name.upper()).status == 0
    assert run_hero("diff").status == 0
    fuzzed = run_hero("diff", "--fuzz", 4000 * effort, "--seed", 1)
    assert fuzzed.status == 0, fuzzed.out
    assert run_hero("profile", "--json").json["busy"]["worst"] < 30_000
    [script] = Path("solutions").iterdir()
    assert json.loads(run_hero("trace", script).out.splitlines()[-1])["score"] > 100


def test_rocks_holds_50_hz_with_the_screen_full():
    rom, rng = RomGame(load_project(EXAMPLES / "rocks").content(), strict=True), Random(1)
    index = load_project(EXAMPLES / "rocks").rules.layout.index
    fullest = worst = 0
    for frame in range(4000):
        values = list(rom.snapshot())
        values[index["wave"]], values[index["lives"]] = 3, 3
        rom.restore(tuple(values))
        rom.step(Control.LEFT | Control.BUTTON_1 * (frame & 1) | Control.UP * rng.randrange(2))
        fullest = max(fullest, rom.snapshot()[index["rocks.count"]])
        worst = max(worst, rom.busy_cycles)
    assert fullest == 9
    assert worst < 30_000


def test_an_unknown_example_is_named(run_hero):
    result = run_hero("init", "game", "--example", "lnader")
    assert (result.status, Path("game").exists()) == (2, False)
    assert "did you mean 'lander'" in result.err
