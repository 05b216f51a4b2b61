"""The command, and its window."""

import json
import sys

import numpy as np
import pygame
import pytest
from PIL import Image

from hero_py.content import SHIPPED, load_project
from hero_tools import cli
from hero_tools.solid.cartridge import SmartCartridge
from hero_tools.solid.viewer import Viewer
from hero_tools.solid.wad import read_map
from hero_tools.solid.walk import Walk


@pytest.fixture
def hero(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hero", "view3d", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("side", ["python", "rom"])
def test_a_picture_of_a_map(hero, wad, rooms, tmp_path, side):
    path = wad(MAP01=rooms(floor=16), MAP02=rooms())
    status, out, _ = hero(
        path, "--map", "map02", "--on", side, "--png", tmp_path / "a.png", "--json"
    )
    assert (status, json.loads(out)) == (0, {"name": "MAP02", "lines": 8, "visible": 8})
    assert np.asarray(Image.open(tmp_path / "a.png")).max() > 150


def test_a_level_by_number_or_by_file(hero):
    by_number = hero(2, "--json")
    assert json.loads(by_number[1])["lines"] > 20
    assert hero(load_project().level(2).path, "--project", SHIPPED, "--json") == by_number


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["100"], "no level 100"),
        (["absent.WAD"], "absent.WAD: No such file"),
        (["1", "--map", "E1M1"], "--map"),
        (["--png", "a.jpg"], ".png"),
        (["--on", "rom", "--console", "odd"], "odd"),
    ],
)
def test_bad_input(hero, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, err = hero(*arguments, "--json")
    assert (status, out) == (2, "")
    assert cause in err
    assert not list(tmp_path.iterdir())


def test_without_omgifol_it_names_the_extra(hero, monkeypatch):
    monkeypatch.setitem(sys.modules, "omg", None)
    monkeypatch.delitem(sys.modules, "hero_tools.solid.wad")
    status, _, err = hero("some.wad")
    assert status == 2
    assert "pip install" in err and "[doom]" in err


@pytest.mark.parametrize("on_rom", [False, True])
@pytest.mark.parametrize(
    "press",
    [
        pygame.Event(pygame.KEYDOWN, key=pygame.K_UP, mod=0),
        pygame.Event(
            pygame.JOYAXISMOTION,
            instance_id=0,
            axis=pygame.CONTROLLER_AXIS_LEFTY,
            value=-1,
        ),
    ],
)
def test_keys_and_gamepads_move_the_camera(wad, rooms, monkeypatch, press, on_rom):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    turns = iter([[press], *[[]] * 8, [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(turns))
    walk = Walk(read_map(wad(E1M1=rooms())))
    Viewer(walk, SmartCartridge() if on_rom else None).show()
    assert walk.camera.x > 150 and walk.camera.y == 128
