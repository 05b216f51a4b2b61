"""`hero build`, its cache, and the cartridge as a game."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest

from hero_py import Control, Game
from hero_py.content import load_project
from hero_py.ruleset import cave_rules
from hero_tools.cartridge import Cartridge, RomGame, build
from hero_tools.cartridge.cache import cached
from hero_tools.cartridge.code import game_code
from hero_tools.cartridge.symbols import load_cartridge
from hero_tools.lockstep.random_play import random_settings

STILL = """
from dataclasses import dataclass

from hero_py.kit import Control, Pen


@dataclass
class Still:
    def step(self, controls: Control) -> None:
        pass

    def draw(self, pen: Pen) -> None:
        pen.intensity(0x5F)
        pen.move(0, 0)
        pen.line(20, 20)
"""


def test_build_writes_a_cartridge_and_its_symbols(run_hero, small):
    sizes = run_hero("build", "-o", "out/é game.bin", "--json").json
    rom = (small / "out/é game.bin").read_bytes()
    assert rom.startswith(b"g GCE ")
    assert sizes["rom_bytes"] == len(rom)
    assert sizes["state_bytes"] <= 256
    assert sizes["state_bytes"] < sizes["ram_bytes"] <= 896
    loaded = load_cartridge(small / "out/é game.bin", cave_rules())
    origins = {loaded.origin(address) for address in range(len(rom))} - {None}
    assert ("player.c", "player.py", "move") in {
        (o.file, o.python_file, o.function) for o in origins
    }
    assert "pen.asm" in {origin.file for origin in origins}


def test_a_change_of_tuning_changes_only_data(run_hero, small):
    run_hero("build", "-o", "a.bin")
    run_hero("build", "-o", "b.bin", "--set", "gravity=2")
    first, second = ((small / name).read_bytes() for name in ("a.bin", "b.bin"))
    assert sum(a != b for a, b in zip(first, second, strict=True)) == 1


@pytest.mark.parametrize("twins", [False, True])
def test_a_retuned_cartridge_is_the_one_that_a_fresh_link_gives(shipped, twins):
    if twins:  # equal tunings are stored once
        shipped = replace(
            shipped, presets=dict.fromkeys(shipped.presets, shipped.presets["gentle"])
        )
    rng = random.Random(1)
    for preset in shipped.presets:
        build(shipped.content(preset))
        for _ in range(2):
            content = shipped.content(
                preset, {**random_settings(rng, shipped.tuning(preset)), "thrust": "3.25"}
            )
            assert build(content).rom == build(content, code=replace(game_code(cave_rules()))).rom


def test_a_cached_build_is_the_same_in_a_new_process(run_hero, small):
    run_hero("build", "-o", "a.bin")
    subprocess.run([sys.executable, "-m", "hero_tools", "build", "-o", "b.bin"], check=True)
    assert (small / "a.bin").read_bytes() == (small / "b.bin").read_bytes()


def test_a_build_in_a_new_process_follows_each_edit_and_loads_no_emulator(small, rewrite):
    code = "import atexit, sys, hero_tools.cli as cli; atexit.register(lambda: print(*sys.modules))"
    command = [sys.executable, "-c", f"{code}; cli.main()", "build"]
    for edit in ("x: 0, y: 55", "x: 9, y: 55"), ("[80, 70]", "[70, 70]"), ("x: 9,", "x: 0,"):
        rewrite(small / "trial.yaml", *edit)
        loaded = subprocess.check_output(command, cwd=small, text=True).split()
        project = load_project(small)
        assert (small / "hero.bin").read_bytes() == build(project.content(), title="Trial").rom
    assert not {"pydantic", "numpy", "vectrex.cpu"} & set(loaded)


def test_a_broken_level_is_named_and_the_last_cartridge_kept(run_hero, small, rewrite):
    run_hero("build")
    before = (small / "hero.bin").read_bytes()
    rewrite(small / "trial.yaml", "kind: bat", "kind: bta")
    result = run_hero("build")
    assert (result.status, result.err.startswith("trial.yaml:7: ")) == (2, True)
    assert (small / "hero.bin").read_bytes() == before


def test_the_test_pattern_builds_and_runs(run_hero):
    assert run_hero("build", "--pattern", "--tail", "3").status == 0
    assert run_hero("emulate", "hero.bin", "--headless", "--frames", "3").status == 0
    assert run_hero("build", "--tail", "99").status == 2


def test_the_cache_follows_its_sources_and_survives_damage(tmp_path, monkeypatch):
    monkeypatch.setattr("hero_tools.cartridge.cache.user_cache_path", tmp_path.joinpath)
    source = tmp_path / "source"
    source.write_text("one")
    assert [cached([source], lambda: 1), cached([source], lambda: 2)] == [1, 1]
    source.write_text("two")
    assert cached([source], lambda: 3) == 3
    for entry in tmp_path.glob("*/*.code"):
        entry.write_bytes(entry.read_bytes()[:-2])
    assert [cached([source], lambda: 4), cached([source], lambda: 5)] == [4, 4]


def test_code_that_was_edited_under_a_running_program_is_not_cached(tmp_path, monkeypatch):
    monkeypatch.setattr("hero_tools.cartridge.cache.user_cache_path", tmp_path.joinpath)
    source = tmp_path / "rules.py"
    source.write_text("newer than what was imported")
    assert [cached([source], lambda: 1), cached([source], lambda: 2)] == [1, 2]


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setattr("hero_tools.cartridge.cache.user_cache_path", (tmp_path / "file").joinpath)
    assert [cached([], lambda: 1), cached([], lambda: 2)] == [1, 2]
    assert capsys.readouterr().err.count("with no cache, every build is slow") == 1


def play(machine, frames, seed=0):
    rng = random.Random(seed)
    for frame in range(frames):
        if frame % 10 == 0:
            controls = rng.randrange(64) if frame else Control.LASER
        machine.step(controls)
        yield machine.snapshot(), machine.sound


@pytest.mark.parametrize("fill", [0x00, 0xFF, None])
def test_the_trace_is_the_same_for_any_power_on_ram_and_padding(shipped, fill):
    content = shipped.content()
    plain = build(content)
    noise = bytes([fill]) * 0x8000 if fill is not None else random.Random(2).randbytes(0x8000)
    padded = plain.rom + noise[len(plain.rom) :]
    cartridge = Cartridge(padded, plain.symbols, plain.layout, plain.stack_floor)
    rom = RomGame(content, strict=True, cartridge=cartridge, ram=noise[:1024])
    assert list(play(rom, 400)) == list(play(Game(content), 400))


@pytest.mark.parametrize("first", [Game, RomGame])
@pytest.mark.parametrize("second", [Game, RomGame])
def test_a_snapshot_goes_on_as_the_run_would_on_either_machine(shipped, first, second):
    running, restored = first(shipped.content()), second(shipped.content())
    list(play(running, 250))
    restored.restore(running.snapshot())
    assert list(play(restored, 200, seed=1)) == list(play(running, 200, seed=1))


def test_a_game_with_no_state_builds_and_is_profiled_on_random_play(
    run_hero, tmp_path, monkeypatch
):
    monkeypatch.setenv("HERO_TRUST", "1")
    (tmp_path / "game.yaml").write_text("format: 1\ntitle: Still\nrules: still.py\n")
    (tmp_path / "still.py").write_text(STILL)
    assert run_hero("build").status == 0
    result = run_hero("profile", "--json")
    assert ("random play" in result.err, result.json["vectors"]["median"]) == (True, 1)
