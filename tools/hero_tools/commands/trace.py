"""`hero trace`: the state after each frame."""

import sys
from typing import Annotated

import typer

from hero_tools.commands import options


def trace(
    script: options.ScriptFile,
    on: Annotated[
        options.Side | None,
        typer.Option(case_sensitive=False, help="What runs the game. With --cart, that does."),
    ] = None,
    run: options.RunNumber = None,
    cart: options.Cart = None,
    fields: options.FieldMap = None,
    bios: options.Bios = None,
    console: options.Console = "typical",
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = True,
) -> None:
    """Print the state after each frame of a script, as JSON Lines.

    \b
    Examples:
      hero trace run.yaml
      hero trace run.yaml --on rom --set gravity=0.5
      hero trace run.yaml --cart game.bin --fields fields.yaml --bios bios.bin
    """
    from hero_py.content import load_rules
    from hero_tools.playback import prepare
    from hero_tools.selection import choose_run, open_script
    from hero_tools.trace import changes, json_lines, mapped_rows

    options.check_cart(cart, fields, bios)
    folder = options.locate(project, script, cart, fields)
    playback = open_script(choose_run(load_rules(folder), script, run), folder, preset, settings)
    if playback.script.recorded:
        from hero_tools.recordings.history import History
        from hero_tools.terminal import say

        history = History(playback.project, playback.script)
        for line in history.verdict(playback, history.parting(playback)):
            say(line)
    on = on or (options.Side.ROM if cart else options.Side.PYTHON)
    if on is options.Side.ROM:
        options.warn_if_slow()
    if cart and fields:
        from hero_tools.handwritten import load_handwritten

        handwritten = load_handwritten(cart, fields, bios, playback.project)
        traced = mapped_rows(playback, handwritten, on, console)
    elif cart and on is options.Side.ROM:
        from hero_tools.cartridge.symbols import load_cartridge

        cartridge = load_cartridge(cart, playback.project.rules)
        tuned = playback.overrides
        [playback] = prepare(playback.project, [playback.script], preset, tuned, cartridge.levels)
        traced = changes(playback, playback.rom_game(console, cartridge=cartridge))
    else:
        traced = changes(playback, playback.machine(on, console))
    sys.stdout.writelines(json_lines(traced))
    print(end="", flush=True)  # While a closed pipe or a full disk can still be dealt with.
