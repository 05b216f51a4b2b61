"""`hero check`: find what spoils a level, and draw its map."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options
from hero_tools.errors import UsageError
from hero_tools.terminal import say
from hero_tools.wording import counted, skipped_lines

if TYPE_CHECKING:
    from hero_tools.caves.choosing import Chosen
    from hero_tools.caves.difficulty.people import Visits
    from hero_tools.checker import Report


def check(
    levels: options.Levels = None,
    map_file: Annotated[
        Path | None, typer.Option("--map", metavar="FILE", help="Draw them, as PNG or SVG.")
    ] = None,
    recordings: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Show on the map where these scripts go and die."),
    ] = None,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Check levels, and replay their solutions under every preset.

    With no level named it also plays the whole game and the demo, and builds the cartridge.

    \b
    Examples:
      hero check
      hero check my-level.yaml --map my-level.png
      hero check 1-5 --map first-five.svg
      hero check 3 --map deaths.png --recordings playtests
    """
    from hero_tools.caves.choosing import choose, open_caves
    from hero_tools.checker import check_level
    from hero_tools.checker.project import ProjectReport, check_project
    from hero_tools.selection import parse_settings, past_strangers

    if map_file and map_file.suffix.lower() not in (".png", ".svg"):
        raise UsageError(f"{map_file}: a map's name must end in .png or .svg")
    if recordings and not map_file:
        raise UsageError("--recordings needs --map FILE, to draw them on")
    if map_file:
        options.writes(filetypes.picture_type(map_file))(map_file)
    changes = parse_settings(settings)
    project = options.locate(project, *levels or (), past_strangers(recordings), output=map_file)
    chosen = choose(project, levels)
    reports = [check_level(*each, preset, changes) for each in chosen]
    problems = [problem for report in reports for problem in report.problems]
    visits = None
    if recordings:
        from hero_tools.caves.difficulty.people import People
        from hero_tools.recordings.collecting import collect

        people, files = People(), [each.level.path for each in chosen]
        found = collect(open_caves(project), recordings, people.examine, files)
        visits, problems = people.visits, [*problems, *found.problems]
        for note in found.notes:
            say(note)
    if map_file:
        _draw(map_file, list(zip(chosen, reports, strict=True)), preset, changes, visits)

    whole = ProjectReport(skipped=["the whole game, the demo and the build, as levels were named"])
    if not levels:
        whole = check_project(chosen[0].project, preset, changes)
    problems += whole.problems
    verdicts = [verdict for report in reports for verdict in report.solutions.values()]
    stored = sum(bool(verdict.works or verdict.problems) for verdict in verdicts)
    checked = [counted(len(reports), "level"), counted(stored, "solution"), *whole.checked]
    skipped = whole.skipped
    if absent := len(verdicts) - stored:
        skipped = [
            f"{counted(absent, 'solution')} that `hero solve --save` has yet to find",
            *skipped,
        ]
    result = {
        "levels": [_figures(report) for report in reports],
        "problems": [{**each._asdict(), "file": str(each.file)} for each in problems],
        "checked": checked,
        "skipped": skipped,
    }
    wide = max(len(each.title) for each in chosen)
    lines = [
        f"{each.title:{wide}}  {_summary(report)}"
        for each, report in zip(chosen, reports, strict=True)
    ]
    lines += [f"Checked {', '.join(checked)}.", *skipped_lines(skipped)]
    lines += [*map(str, problems), counted(len(problems), "problem")]
    options.report(result, "\n".join(lines), as_json)
    raise typer.Exit(bool(problems))


def _figures(report: Report) -> dict[str, object]:
    return {
        "name": report.level.name,
        "file": str(report.level.path),
        "rooms": len(report.cycles),
        "solved": report.solved,
        "solutions": {preset: str(verdict) for preset, verdict in report.solutions.items()},
        "cycles": dict(zip(report.level.room_names, report.cycles, strict=True)),
    }


def _summary(report: Report) -> str:
    cycles, name = max(zip(report.cycles, report.level.room_names, strict=True))
    solutions = ", ".join(f"{preset} {verdict}" for preset, verdict in report.solutions.items())
    return f"{counted(len(report.cycles), 'room'):>8}; {solutions}; {cycles:,} cycles in {name!r}"


def _draw(
    path: Path,
    levels: Sequence[tuple[Chosen, Report]],
    preset: str | None,
    settings: Mapping[str, str],
    visits: Mapping[Path, Visits] | None,
) -> None:
    """One sheet of all the levels, with the recordings or else the solutions."""
    from hero_tools.caves.maps import Overlay, chart, pack, write_sheet

    sheets = []
    for each, report in levels:
        name = each.project.preset_name(preset)
        if visits is None:
            verdict = report.solutions[name]
            note = f"{counted(len(report.cycles), 'room')}, {name}: {verdict}"
            overlay = Overlay(verdict.route, note=note)
        else:
            seen = visits[each.level.path]
            routes = [run.route for run in seen.runs]
            deaths = [death.place for run in seen.runs for death in run.deaths]
            counts = len(routes), len(deaths), sum(run.rescued for run in seen.runs)
            note = ", ".join(map(counted, counts, ("recording", "death", "rescue")))
            overlay = Overlay((), routes, deaths, note, seen.stops, seen.remarks)
        content = each.project.content(name, settings)
        sheets.append(chart(content, each.number, each.level, each.title, overlay))
    write_sheet(pack(sheets), path)
