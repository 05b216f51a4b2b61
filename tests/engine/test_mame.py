"""A second opinion: the cartridge in MAME, which shares no code with our emulator."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from hero_py import Control, Game
from hero_py.content import Run, Script, load_project, load_script
from hero_py.rules.state import Mode
from hero_py.ruleset import cave_rules
from hero_tools.cartridge import build
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback
from transpile.asm import Memory, assemble, link

HERE = Path(__file__).parent
MAME = shutil.which("mame") or shutil.which("mame", path="/usr/games")

pytestmark = pytest.mark.skipif(not MAME, reason="MAME is not installed (apt-get install mame)")


def boot_rom():
    module = assemble((HERE / "boot.asm").read_text(), "boot.asm")
    image = link([module], Memory(rom=range(0xE000, 0xFFFE), ram=range(0)))
    return image.rom.ljust(0x1FFE, b"\xff") + image.symbols["reset"].to_bytes(2)


def pack(cartridge, values):
    return b"".join(
        values[cave_rules().layout.index[slot.path]].to_bytes(slot.size, signed=slot.signed)
        for slot in cartridge.layout
    )


def play_in_mame(folder, cartridge, start, controls):
    """The state after each frame, as bytes."""
    (folder / "vectrex").mkdir()
    (folder / "vectrex" / "exec_rom.bin").write_bytes(boot_rom())
    (folder / "hero.bin").write_bytes(cartridge.rom)
    (folder / "run.lua").write_text(
        f"return {{state = {cartridge.symbols['_state']},"
        f" controller = {cartridge.symbols['_controller']},"
        f" first_state = {{{','.join(map(str, pack(cartridge, start)))}}},"
        f" controls = {{{','.join(map(str, controls))}}}}}"
    )
    options = "-noreadconfig -rompath . -cart hero.bin -video none -sound none -nothrottle"
    command = [MAME, "vectrex", *options.split(), "-skip_gameinfo"]
    command += ["-seconds_to_run", str(len(controls) // 50 + 5)]
    command += ["-autoboot_script", HERE / "replay.lua"]
    headless = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    subprocess.run(command, cwd=folder, env=headless, check=True, timeout=300)
    states, size = (folder / "states.bin").read_bytes(), cartridge.state_bytes
    return [states[at : at + size] for at in range(0, len(states), size)]


def test_a_level_plays_to_the_rescue_with_the_same_state_on_every_frame(tmp_path):
    project = load_project()
    playback = Playback(project, load_script(hooks_for(project).solutions()[0]))
    assert play_both(tmp_path, playback).mode == Mode.RESCUED


def test_play_crosses_from_one_bank_to_the_other(tmp_path, grow):
    project = load_project(grow(7))
    assert build(project.content()).banks == 2
    script = Script((Run(4 * 420, Control.RIGHT),), level=2)
    assert play_both(tmp_path, Playback(project, script)).level == 5


def play_both(tmp_path, playback):
    """Python's last state, once MAME has been seen to have the same on every frame."""
    game, cartridge = Game(playback.content), build(playback.content)
    controls, expected = [], []
    for held in playback.controls(game):
        game.step(held)
        controls.append(held)
        expected.append(pack(cartridge, game.snapshot()))

    states = play_in_mame(tmp_path, cartridge, playback.start, controls)
    for frame, (seen, wanted) in enumerate(zip(states, expected, strict=True), 1):
        different = [
            path
            for path, offset, size, _ in cartridge.layout
            if seen[offset : offset + size] != wanted[offset : offset + size]
        ]
        assert not different, f"frame {frame}"
    return game.state
