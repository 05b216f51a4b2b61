"""Lockstep and traces against a cartridge of hand-written C, for a game that is not H.E.R.O."""

import json
import re
import shutil
from functools import cache
from pathlib import Path

import pytest

import hero_engine
from hero_tools.cartridge import calibration_for, link_program, program_code
from hero_tools.cartridge.link_map import LinkedSymbol
from hero_tools.handwritten import HandWritten
from transpile.cc import CMOC_DEFINES, read_variables

C = Path(__file__).with_name("lift.c").read_text()
PYTHON = """\
from dataclasses import dataclass
from typing import Annotated

from hero_py.kit import Control, Fractional, Pen


@dataclass
class Lift:
    y: Annotated[int, range(-50 * 256, 50 * 256), Fractional] = -20 * 256 + 128
    speed: int = 0
    top_visits: int = 0

    def step(self, controls: Control) -> None:
        self.speed += 2 if controls & Control.UP else -1
        self.speed = max(-5, min(self.speed, 5))
        self.y += self.speed * 256
        if abs(self.y >> 8) >= 40:
            self.top_visits += 100 * (self.y > 0)
            self.y = 40 * 256 if self.y > 0 else -40 * 256
            self.speed = 0

    def draw(self, pen: Pen) -> None:
        pen.intensity(0x5F)
        pen.move(-10, self.y >> 8)
        pen.line(10, self.y >> 8)
"""
FIELDS = """\
format: 1
sources: [lift.c]
include: [engine]
boot: [3 idle, 1 button1, 2 idle]
fields:
  speed: lift_speed
  y: lift_y
  top_visits: landings[1].visits
"""
CART = "--cart", "lift.bin", "--fields", "fields.yaml"
KEPT = "lift_y", "lift_speed", "landings", "heights", "run_motor", "move_lift"


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """The ROM of some C, and its symbols as lwlink would list them."""

    @cache
    def compile(text):
        source = tmp_path_factory.mktemp("c") / "lift.c"
        source.write_text(text)
        cartridge = link_program(
            program_code([source], KEPT), {}, "LIFT", calibration_for("typical")
        )
        rows = (
            f"Symbol: {name} (bin/lift.o) = {at:04X}\n" for name, at in cartridge.symbols.items()
        )
        return cartridge.rom, "Section: code (bin/lift.o) load at 0020, length 0100\n" + "".join(
            rows
        )

    return compile


@pytest.fixture
def lift(own_game, compiled):
    """Make the test's folder that game, with a cartridge in which `old` has become `new`."""

    def make(old="", new=""):
        folder = own_game(
            PYTHON, fields=FIELDS, run="format: 1\ninputs: [3 idle, 22 up, 30 idle]\n"
        )
        assert old in C
        rom, symbols = compiled(C.replace(old, new))
        (folder / "lift.c").write_text(C.replace(old, new))
        (folder / "lift.bin").write_bytes(rom)
        (folder / "lift.map").write_text(symbols)
        (folder / "engine").mkdir()
        for header in "console.h", "pen.h":
            shutil.copy(hero_engine.FOLDER / header, folder / "engine")
        return folder

    return make


def test_equal_games_agree_in_whole_units_and_say_what_was_not_compared(run_hero, lift):
    lift()
    result = run_hero("diff", "run.yaml", *CART, "--json")
    assert (result.status, result.json["frames"], result.json["first_difference"]) == (0, 55, None)
    assert "all of the state but speed, y, top_visits" in result.json["skipped"]


def test_a_difference_on_the_first_frame_points_at_what_is_not_mapped(run_hero, lift):
    folder = lift()
    (folder / "fields.yaml").write_text(
        FIELDS.replace("  speed: lift_speed\n", "").replace("2 idle]", "4 idle]")
    )
    result = run_hero("diff", "run.yaml", *CART)
    assert result.status == 1 and "frame 1: y is" in result.out
    assert "not mapped is still as `boot` left it" in result.out


def test_a_wrong_constant_is_named_at_its_frame(run_hero, lift):
    folder = lift("MOTOR 3", "MOTOR 4")
    result = run_hero("diff", "run.yaml", *CART, "--json", "--report", "r.html")
    found = result.json["first_difference"]
    assert result.status == 1
    assert [found[key] for key in ("frame", "field", "python", "rom")] == [4, "speed", -1, 0]
    assert re.search(r"^ +3 +idle +-25.5 +-3", result.err, re.MULTILINE)
    assert re.search(r"Python wrote it at play\.py:14", result.err)
    assert re.search(r"the cartridge wrote it at \$[0-9A-F]{4}, in run_motor", result.err)
    assert "also different: y" in result.err

    page = (folder / "r.html").read_text()
    data, _ = json.JSONDecoder().raw_decode(page, page.index('{"title"'))
    last = data["frames"][-1]
    assert (data["keys"], last["values"]) == (
        ["speed", "y", "top_visits"],
        [[-1, -27, 0], [0, -26, 0]],
    )
    for strokes, y in zip(last["strokes"], (-27, -26), strict=True):
        assert strokes[-5:-1] == pytest.approx([-100, 10 * y, 100, 10 * y], abs=5)


def test_a_member_of_an_item_is_found_and_blamed(run_hero, lift):
    lift("visits += 100", "visits += 356")
    rows = [json.loads(row) for row in run_hero("trace", "run.yaml").out.splitlines()]
    arrival = next(row["frame"] for row in rows if row["top_visits"])
    said = run_hero("diff", "run.yaml", *CART).out
    assert f"frame {arrival}: top_visits is 100 in Python and 356 on the cartridge" in said
    assert "in move_lift" in said


def test_a_trace_holds_the_mapped_fields_of_either_side(run_hero, lift):
    lift()
    theirs = run_hero("trace", "run.yaml", *CART).out
    assert json.loads(theirs.splitlines()[1]) == {
        "frame": 2,
        "speed": -2,
        "y": -23,
        "top_visits": 0,
    }
    assert run_hero("trace", "run.yaml", *CART, "--on", "python").out == theirs


def test_files_as_people_save_them_give_the_same(run_hero, lift):
    folder = lift()
    clean = run_hero("trace", "run.yaml", *CART).out
    typed = FIELDS.replace("lift_y", "LIFT_Y").replace("[1].", "[ 1 ].").replace("  y:", "  Y:")
    (folder / "fields.yaml").write_text(typed)
    for name in "fields.yaml", "lift.map", "lift.c":
        text = (folder / name).read_text()
        (folder / name).write_text(text, "utf-8-sig", newline="\r\n")
    assert run_hero("trace", "run.yaml", *CART).out == clean


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("fields.yaml", "lift_y", "lifty", r"fields.yaml:7: in the C: .*did you mean 'lift_y'"),
        ("fields.yaml", "  y:", "  sped:", r"fields.yaml:7: unknown field 'sped'; .*'speed'"),
        ("fields.yaml", "].visits", "].visit", r":8: .*mean 'landings\[1\].visits' or 'landings"),
        ("fields.yaml", "[1].visits", "[2].visits", r":8: .*unknown member or item"),
        ("fields.yaml", "[1].visits", "[1]", r":8: landings\[1\] is not one number"),
        (
            "fields.yaml",
            "lift_y",
            "heights[0]",
            r":7: heights\[0\] is at \$\w+, which is not in RAM",
        ),
        ("fields.yaml", "lift_y", "landings[0].lit", r"y starts at -20, but .* is an unsigned"),
        ("fields.yaml", "lift_y", "unused_ratio", r"lift.c:\d+: floating point"),
        ("fields.yaml", "[lift.c]", "[lost.c]", r"fields.yaml:2: there is no file 'lost.c'"),
        ("fields.yaml", "[engine]", "[]", r"lift.c:2: 'console.h' not found; .*`include`"),
        ("fields.yaml", "3 idle", "set gravity=1", r"fields.yaml:4: .*only controls"),
        ("fields.yaml", "3 idle", "30000 idle", r"fields.yaml:4: .*the most is 20,000"),
        ("lift.map", "_lift_y ", "_lift_yy ", r":7: in lift.map: .*did you mean 'lift_yy'"),
        ("lift.c", "int8_t lift_y;", "int8_t lift_y", r"lift.c:\d+: "),
    ],
)
def test_a_mistake_is_named(run_hero, lift, rewrite, file, old, new, said):
    rewrite(lift() / file, old, new)
    result = run_hero("diff", "run.yaml", *CART)
    assert result.status == 2
    assert re.search(said, result.err), result.err


def test_options_that_cannot_work_are_refused(run_hero, lift):
    folder = lift()
    (folder / "short.bin").write_bytes(bytes(100))
    for arguments, said in [
        (["run.yaml", "--fields", "fields.yaml"], "name that with --cart"),
        (["run.yaml", "--cart", "lift.bin"], "needs --fields"),
        (["run.yaml", "--bios", "short.bin"], "--bios is for"),
        (["run.yaml", *CART, "--bios", "short.bin"], "lift.bin with short.bin: "),
        ([*CART], "name a script"),
        ([*CART, "--fuzz", "100"], "cannot follow"),
    ]:
        result = run_hero("diff", *arguments)
        assert (result.status, said in result.err) == (2, True), result.err


def test_a_score_of_digits_is_one_field(run_hero, lift, small):
    game = (small / "game.yaml").read_text()
    (lift() / "game.yaml").write_text(game)
    fields = FIELDS.partition("fields:")[0] + "fields:\n  score: landings[0].visits\n"
    (small / "fields.yaml").write_text(fields)
    said = run_hero("diff", "walk.yaml", *CART).out
    assert "score is 0 in Python and 100 on the cartridge" in said
    assert "in move_lift" in said


def test_types_are_laid_out_as_cmoc_does(lift):
    folder = lift()
    found = read_variables([folder / "lift.c"], [folder / "engine"], CMOC_DEFINES)
    scalars = {each.name: each.scalars for each in found}
    assert scalars["nibbles"]() == [("low", 0, 1, True), ("high", 1, 1, True)]
    assert [each.path for each in scalars["heights"]()] == ["[0]", "[1]"]
    assert scalars["landings"]()[-1] == ("[1].visits", 4, 2, True)


@pytest.mark.parametrize(
    ("address", "place"),
    [(0x130, "in step"), (0x160, "in step"), (0x210, "in copyMem"), (0xF1AA, "in the BIOS")],
)
def test_an_address_is_named_by_its_function_and_not_by_a_label(address, place):
    rows = [("_step", "a", 0x100), ("L00204", "a", 0x120), ("again", "a", 0x150)]
    rows += [("funcend_step", "a", 0x200), ("copyMem", "crt", 0x200)]
    symbols = tuple(LinkedSymbol(*row) for row in rows)
    assert HandWritten(Path(), b"", None, symbols, (), ()).origin(address).endswith(place)


def test_a_trace_takes_a_cartridge_of_the_rules_too(run_hero, small):
    run_hero("build", "--set", "walk_speed=1", "-o", "slow.bin")
    slow = run_hero("trace", "walk.yaml", "--cart", "slow.bin").out
    assert slow == run_hero("trace", "walk.yaml", "--set", "walk_speed=1").out
    assert slow != run_hero("trace", "walk.yaml").out
