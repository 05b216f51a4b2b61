"""`hero tune`: change the physics by hand, while playing."""

import typer

from hero_tools.commands import options
from hero_tools.terminal import say


def tune(
    level: options.Level = None,
    on: options.On = options.Side.PYTHON,
    record: options.Record = None,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    console: options.Console = "typical",
) -> None:
    """Tune the physics with sliders while you fly, against a ghost of your last run.

    Ctrl+S saves a preset in the project. Changes left unsaved are printed as options.

    \b
    Examples:
      hero tune
      hero tune 4 --preset gentle --on rom
    """
    from hero_py.content import Script, tuning_keys
    from hero_py.ruleset import CaveRuleset
    from hero_py.screen import Window
    from hero_tools.errors import UsageError
    from hero_tools.play.keeping import HighScore
    from hero_tools.play.session import Session, overridden
    from hero_tools.selection import open_project, parse_level, parse_settings
    from hero_tools.tune.tuner import ASPECT, Tuner

    chosen = parse_level(level)
    game = open_project(options.locate(project, level, output=record), chosen)
    if not tuning_keys(game.rules.tuning):
        raise UsageError(f"{game.title} has nothing to tune: its game has no field `tuning`")
    first = Script(level=1 if isinstance(game.rules, CaveRuleset) else None)
    script = overridden(first, chosen, preset, parse_settings(settings))
    if on == options.Side.ROM:
        options.warn_if_slow()
    session = Session(game, script, [on.value], console)
    with Window(f"{game.title}: tuning", Tuner.help_for(game), ASPECT) as window:
        tuner = Tuner(window, session)
        try:
            tuner.run(record, HighScore(game))
        finally:
            if unsaved := [f"--set {name}={text}" for name, text in tuner.unsaved.items()]:
                say(f"These changes to preset {tuner.preset} are not saved:")
                typer.echo(" ".join(unsaved))
