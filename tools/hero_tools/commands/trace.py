"""`hero trace`: the state after each frame."""

import json

from hero_tools.commands import options


def trace(
    script: options.ScriptFile,
    on: options.On = options.Side.PYTHON,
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
    """
    from hero_tools.selection import open_script
    from hero_tools.trace import rows

    playback = open_script(script, options.locate(project, script), preset, settings)
    if playback.script.recorded:
        from hero_tools.recordings.history import History
        from hero_tools.terminal import say

        history = History(playback.project, playback.script)
        for line in history.verdict(playback, history.parting(playback)):
            say(line)
    if on is options.Side.ROM:
        options.warn_if_slow()
    for row in rows(playback, playback.machine(on, console)):
        print(json.dumps(row))
    print(end="", flush=True)  # While a closed pipe or a full disk can still be dealt with.
