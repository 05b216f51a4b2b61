import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from hero_tools.cli import app
from hero_tools.errors import UsageError
from vectrex import EmulationError

HEADER = b"g GCE 2026\x80\x00\x00\x00"
# LDD #$3075, STD <T2; then LDA #$20, BITA <IFR, BEQ until the timer runs out; and again.
IDLE = HEADER + bytes.fromhex("CC3075 DD08 8620 950D 27FC 20F3")
HEADLESS = """
import sys
from hero_tools.cli import app
app(["emulate", sys.argv[1], "--headless", "--frames", "101", "--json"], standalone_mode=False)
assert "pygame" not in sys.modules
"""


@pytest.fixture
def cart(tmp_path):
    (tmp_path / "idle.bin").write_bytes(IDLE)
    return tmp_path / "idle.bin"


def emulate(*arguments):
    return CliRunner().invoke(app, ["emulate", *map(str, arguments)], catch_exceptions=False)


def test_headless_counts_cycles_and_loads_no_pygame(cart):
    result = json.loads(subprocess.check_output([sys.executable, "-c", HEADLESS, cart]))
    assert result["cycles"] == pytest.approx(100 * 30_000, rel=0.002)
    assert result["seconds"] > 0


def test_a_window_stops_after_its_frames(cart):
    assert json.loads(emulate(cart, "--frames", 5, "--json").stdout)["frames"] == 5


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (b"hello", "not a Vectrex cartridge"),
        (HEADER + bytes.fromhex("7E9000"), "no program"),
        (IDLE + bytes(5 << 20), "larger than"),
    ],
    ids=["text", "lost", "huge"],
)
def test_a_bad_cartridge_is_named(cart, image, cause):
    cart.write_bytes(image)
    with pytest.raises((EmulationError, OSError), match=rf"(?=.*idle\.bin).*{cause}"):
        emulate(cart, "--headless", "--frames", 2)


@pytest.mark.parametrize("how", [["--headless"], []])
def test_a_cartridge_that_never_restarts_timer_2_runs_on(cart, how):
    cart.write_bytes(HEADER + bytes.fromhex("20FE"))
    frames = 25 if how else 1
    result = json.loads(emulate(cart, *how, "--frames", frames, "--json").stdout)
    assert (result["frames"], result["cycles"]) == (frames, frames * 150_000)


def test_hardware_that_is_not_emulated_is_named(cart):
    cart.write_bytes(HEADER + bytes.fromhex("960D 8402 27FA"))  # until IFR has CA1's flag
    assert "idle.bin looks for a light pen" in emulate(cart, "--headless", "--frames", 1).stderr


def test_a_bios_alone_runs_its_own_game(tmp_path):
    bios = tmp_path / "bios.bin"
    select_via = bytes.fromhex("86D0 1F8B")  # LDA #$D0, TFR A,DP
    bios.write_bytes((select_via + IDLE[len(HEADER) :]).ljust(8190, b"\0") + b"\xe0\x00")
    result = emulate("--bios", bios, "--headless", "--frames", 3, "--json")
    assert json.loads(result.stdout)["frames"] == 3
    with pytest.raises(UsageError, match="give a cartridge"):
        emulate()


def test_headless_needs_an_end(cart):
    with pytest.raises(UsageError, match="--frames"):
        emulate(cart, "--headless")
