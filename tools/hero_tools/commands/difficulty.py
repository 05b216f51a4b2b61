"""`hero difficulty`: how hard each level is for model players, or was for people."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options
from hero_tools.errors import UsageError
from hero_tools.terminal import say
from hero_tools.wording import counted

MOST_RUNS = 1000
CAVEAT = "These figures come from model players, not from people."


def difficulty(
    levels: options.Levels = None,
    skills: Annotated[
        list[str] | None,
        typer.Option(
            "--skill",
            metavar="NAME",
            help="practised, newcomer or expert. May be repeated. Default: all three.",
        ),
    ] = None,
    runs: Annotated[
        int,
        typer.Option(metavar="N", min=1, max=MOST_RUNS, help="For each level and each skill."),
    ] = 16,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same runs.")] = 0,
    recordings: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Report on the people who made these, not on models."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curve, as PNG or SVG.")
    ] = None,
    map_file: Annotated[
        Path | None,
        typer.Option("--map", metavar="FILE", help="Draw where the first skill dies: PNG or SVG."),
    ] = None,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Let model players play each level many times, and count their deaths, time and fuel.

    A model has a reaction time, inexact fingers and inexact eyes. Its figures compare levels and
    tunings with each other. They are no playtest. With --recordings it counts what happened to
    people, and lists their deaths, their remarks and where they gave up.

    \b
    Examples:
      hero difficulty --plot curve.png
      hero difficulty 16 --skill practised --runs 100 --map deaths.png
      hero difficulty 1-5 --skill newcomer --preset gentle
      hero difficulty 6-10 --set hazard_speed=0.9
      hero difficulty --recordings playtests --map deaths.png
    """
    from hero_py.content.problems import unknown
    from hero_tools import plots
    from hero_tools.caves.choosing import choose
    from hero_tools.caves.difficulty import SKILLS, judge_levels, report
    from hero_tools.caves.maps import write_sheet
    from hero_tools.selection import parse_settings, past_strangers

    names = list(dict.fromkeys(name.strip().casefold() for name in skills or SKILLS))
    if strangers := [name for name in names if name not in SKILLS]:
        raise UsageError(unknown("skill", strangers[0], SKILLS))
    if map_file:
        if map_file.suffix.lower() not in (".png", ".svg"):
            raise UsageError(f"{map_file}: a map's name must end in .png or .svg")
        options.writes(filetypes.picture_type(map_file))(map_file)
    if recordings:
        if skills or settings:
            raise UsageError("--skill and --set are for model players, and not for --recordings")
        folder = options.locate(project, *levels or (), past_strangers(recordings))
        raise typer.Exit(_of_people(folder, recordings, levels, preset, plot, map_file, as_json))
    changes = parse_settings(settings)
    chosen = choose(options.locate(project, *levels or ()), levels)
    preset = chosen[0].project.preset_name(preset)
    tuning = ", ".join([f"Preset {preset}", *(f"{key}={text}" for key, text in changes.items())])

    with ExitStack() as stack:
        # Opened first, so that a bad name or a missing library costs no waiting.
        figure = stack.enter_context(plots.chart(plot, (10, 9))) if plot else None
        players = [SKILLS[name] for name in names]
        summaries = judge_levels(chosen, players, runs, preset, changes, seed)
        if figure:
            report.draw_curve(figure, summaries, f"{tuning}. {CAVEAT}")
    if map_file:
        write_sheet(report.death_map(summaries[0], preset, changes), map_file)

    by_skill = {name: report.as_json(it) for name, it in zip(names, summaries, strict=True)}
    result = {**by_skill[names[0]], "note": CAVEAT, "preset": preset, "skills": by_skill}
    tables = "\n\n".join(map(report.as_table, summaries))
    options.report(result, f"{tuning}. {CAVEAT}\n\n{tables}", as_json)


def _of_people(
    folder: Path,
    recordings: Path,
    levels: list[str] | None,
    preset: str | None,
    plot: Path | None,
    map_file: Path | None,
    as_json: bool,
) -> bool:
    """Report on some recordings, and say whether any could not be read or none had the levels."""
    from hero_py.content.caves import CaveProject
    from hero_tools import plots
    from hero_tools.caves.choosing import choose
    from hero_tools.caves.difficulty import report
    from hero_tools.caves.difficulty.people import People
    from hero_tools.caves.maps import write_sheet
    from hero_tools.recordings.collecting import collect, moments_as_text, remarks_and_stop
    from hero_tools.selection import open_project

    project = open_project(folder)
    result: dict[str, object] = {"levels": []}
    tables, unplayed = [], False
    if isinstance(project, CaveProject):
        chosen = choose(folder, levels)
        files = [each.level.path for each in chosen]
        people = People(preset and project.preset_name(preset), files if levels else None)
        found = collect(project, recordings, people.examine, files)
        if summary := people.summary(chosen, project.tuning(preset)):
            result, tables = report.as_json(summary), [report.as_table(summary)]
            if plot:
                with plots.chart(plot, (10, 9)) as figure:
                    report.draw_curve(figure, [summary], f"{project.title}, as people played it")
            if map_file:
                write_sheet(report.death_map(summary, preset, {}, people.visits), map_file)
        else:
            unplayed = True
    elif levels or plot or map_file:
        cause = f"{project.title} is no game of caves, so it has no levels, curve or map"
        raise UsageError(f"{cause}; --recordings alone lists the remarks and how each run ended")
    else:
        found = collect(project, recordings, remarks_and_stop)

    problems = [*map(str, found.problems)]
    if unplayed:
        where = f"these levels on {preset}" if preset else "these levels"
        problems.append(f"{recordings}: nobody played {where}, so there is no table, curve or map")
    players = len({source.player for source in found.sources})
    heading = f"{counted(len(found.sources), 'recording')} from {counted(players, 'player')}."
    result |= {
        "recordings": len(found.sources),
        "moments": [moment.as_json() for moment in found.moments],
        "notes": found.notes,
        "problems": problems,
    }
    options.report(result, "\n\n".join([heading, *tables, *moments_as_text(found)]), as_json)
    for problem in problems:
        say(problem)
    return bool(problems)
