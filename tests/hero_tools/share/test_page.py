"""The shared page, played in Chromium."""

import json
import subprocess

import numpy as np
import pytest

from hero_py import Game, Mode
from hero_py.content import load_project, load_script
from hero_py.content.scripts import read_runs
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback
from hero_tools.recordings.history import History
from hero_tools.share.page import page
from vectrex.synth import Synth

KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "KeyA", "KeyS", "KeyD", "KeyF"]
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
NASTY = "</script><img src=x onerror=alert(1)> \"q\": 'é' # \\ \u2028\x85 😀"


def play(tab, inputs):
    held = 0
    for frames, controls in [*inputs, (0, 0)]:
        for bit, key in enumerate(KEYS):
            if (held ^ controls) >> bit & 1:
                (tab.keyboard.down if controls >> bit & 1 else tab.keyboard.up)(key)
        held = controls
        tab.evaluate(f"advance({frames})")


def save(tab, path):
    with tab.expect_download() as download:
        tab.dispatch_event("#save", "click")
    download.value.save_as(path)
    return path


def inputs(tab):
    return [tuple(run) for run in tab.evaluate("runs.run.inputs")]


def test_a_level_played_by_keys_replays_in_python_and_on_the_cartridge(
    visit, shipped, shipped_page, run_hero, tmp_path
):
    game, to_the_miner = Game(), []
    for run in load_script(hooks_for(shipped).whole_game()).inputs:
        to_the_miner.append(run)
        for _ in range(run.frames):
            game.step(run.controls)
        if game.state.mode == Mode.RESCUED or game.state.level:
            break
    tab = visit(shipped_page)
    play(tab, to_the_miner)
    tab.keyboard.press("r")
    tab.keyboard.insert_text(NASTY)
    tab.keyboard.press("Enter")
    tab.fill("#player", "Ann")
    seen = tuple(tab.evaluate("[...machine.snapshot()]"))
    path = save(tab, tmp_path / "ann.yaml")

    playback = Playback(shipped, load_script(path))
    for side in "python", "rom":
        machine = playback.machine(side)
        for controls in playback.controls(machine):
            machine.step(controls)
        assert machine.snapshot() == seen == game.snapshot()
    history = History(shipped, playback.script)
    assert (history.changes(playback), history.parting(playback)) == ([], None)
    report = json.loads(run_hero("difficulty", "--recordings", tmp_path, "--json").out)
    assert (report["levels"][0]["runs"], report["levels"][0]["rescues"]) == (1, 1)
    (remark,) = (each for each in report["moments"] if each["kind"] == "remark")
    assert remark["text"].split() == NASTY.split() and remark["player"] == "Ann"
    assert shipped_page.stat().st_size < 300_000


def test_it_takes_50_steps_a_second_on_any_monitor_and_waits_while_hidden(visit, shipped_page):
    tab = visit(shipped_page)
    for hertz in 30, 60, 144:
        before = tab.evaluate("runs.run.frames")
        tab.evaluate(f"advance({2 * hertz}, 1000 / {hertz})")
        assert tab.evaluate("runs.run.frames") - before == pytest.approx(100, abs=1)
    before = tab.evaluate("runs.run.frames")
    tab.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
        advance(50);
        delete document.hidden;
    }""")
    tab.keyboard.press("ArrowUp")
    tab.evaluate("advance(1, 60000)")
    assert tab.evaluate("runs.run.frames") == before + 1


def test_a_short_tap_counts_from_a_key_a_gamepad_and_a_finger(visit, shipped_page):
    tab = visit(shipped_page, "navigator.getGamepads = () => [null, globalThis.pad];", **PHONE)
    # On a French keyboard, the first key of the home row types Q.
    for kind in "keydown", "keyup":
        tab.evaluate(f"dispatchEvent(new KeyboardEvent('{kind}', {{code: 'KeyA', key: 'q'}}))")
    tab.evaluate("advance(2)")
    tab.evaluate("pad = {axes: [0.9, 0], buttons: [{}, {pressed: true}]}; advance(1, 1)")
    tab.evaluate("pad = null; advance(1, 19); advance(1)")
    stick, button = (
        tab.locator(it).bounding_box() for it in ("#stick", "#buttons [data-bit='64']")
    )
    tab.touchscreen.tap(stick["x"] + 0.2 * stick["width"], stick["y"] + 0.2 * stick["height"])
    tab.touchscreen.tap(button["x"] + 30, button["y"] + 30)
    tab.evaluate("advance(2)")
    assert inputs(tab) == [(1, 16), (1, 0), (1, 2 | 32), (1, 0), (1, 1 | 4 | 64), (1, 0)]


def test_its_sound_is_that_of_the_emulated_chip(visit, shipped_page):
    registers = [213, 0, 50, 1, 0, 0, 9, 0b011100, 15, 12, 10]
    theirs = visit(shipped_page).evaluate(
        "r => { const s = new Float32Array(882); speaker.render(r, s, 44100); return [...s]; }",
        registers,
    )
    ours = Synth(44100).render(bytes(registers), 882)
    assert np.corrcoef(np.diff(theirs), np.diff(ours))[0, 1] > 0.5
    assert np.corrcoef(theirs, ours)[0, 1] > 0.9


def test_runs_outlast_the_page_and_a_new_version_of_it(visit, small, rewrite, run_hero):
    rewrite(small / "game.yaml", "Trial", json.dumps("</script><b>"))
    assert (
        json.loads(run_hero("share", "--json").out)["bytes"] == (small / "game.html").stat().st_size
    )
    tab = visit(small / "game.html")
    assert tab.title() == tab.inner_text("h1") == "</script><b>"
    play(tab, [(1, 16), (260, 2)])
    (small / "game.html").write_text(page(load_project(small), None, {"walk_speed": "0.25"}))
    tab.reload()
    tab.wait_for_function("started()", polling=10)
    play(tab, [(1, 16), (260, 2)])
    (small / "back").mkdir()
    save(tab, small / "back" / "first.yaml")
    tab.keyboard.press("p")
    play(tab, [(10, 0)])
    save(tab, small / "back" / "again.yaml")

    report = json.loads(run_hero("difficulty", "--recordings", "back", "--json").out)
    assert (report["recordings"], report["levels"][0]["rescues"]) == (2, 1)
    assert "2 runs" in run_hero("trace", "back/first.yaml").err
    assert run_hero("diff", "back/first.yaml").status == 0
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.dispatch_event("#forget", "click")
    assert tab.evaluate("Object.keys(localStorage)") == []


def test_a_long_run_goes_on_in_a_new_script_even_with_no_storage(
    visit, shipped, shipped_page, tmp_path
):
    tab = visit(shipped_page, "Storage.prototype.setItem = () => { throw new Error('full'); };")
    play(tab, [(1, 16), (150, 0), (500, 2 | 4), (100, 1)])
    assert tab.is_visible("#unkept")
    tab.evaluate("data.limits.frames = 1200")
    first, second = read_runs(shipped.rules, save(tab, tmp_path / "long.yaml"))
    assert (first.recorded.continued, first.frames + second.frames) == (True, 751)
    playback = Playback(shipped, second)
    assert History(shipped, second).parting(playback) is None
    game = playback.machine()
    for controls in playback.controls(game):
        game.step(controls)
    assert list(game.snapshot()) == tab.evaluate("[...machine.snapshot()]")


def test_the_portable_export_runs_under_gcc(small, run_hero):
    assert run_hero("export", "port", "--portable").status == 0
    units = [*small.glob("port/*.c")]
    strictly = ["-std=c99", "-pedantic-errors", "-fwrapv"]
    subprocess.run(["gcc", *strictly, *units, "-o", small / "game"], check=True)
    controls, game, expected = (
        bytes([16, *[2 | 4] * 150, *[1 | 2 | 16] * 20]),
        Game(load_project(small).content()),
        [],
    )
    for held in controls:
        game.step(held)
        expected.append([*game.snapshot(), len(game.strokes())])
    lines = subprocess.check_output([small / "game"], input=controls).splitlines()
    assert [[*map(int, line.split())] for line in lines] == expected
