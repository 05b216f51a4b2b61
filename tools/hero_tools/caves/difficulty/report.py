"""Summaries as a table, as JSON, as a curve and as a map. They may be of models or of people."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hero_tools.caves.difficulty.people import Visits
from hero_tools.caves.difficulty.summary import LevelSummary, Summary
from hero_tools.caves.maps import Overlay, Sheet, chart, pack
from hero_tools.wording import aligned, counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_CAUSES = 3
MOST_ROUTES = 8
"""A map shows the routes of so many runs, and the deaths of all."""


def as_table(summary: Summary) -> str:
    """A row for each level, and a line on the whole."""
    rows = [["Level", "Runs", "Deaths", "Seconds", "Fuel", "Games alive", "Causes", "Worst room"]]
    rows += [
        [
            it.level.title,
            str(len(it.runs)),
            f"{it.deaths:.2f}",
            f"{it.seconds:.0f}",
            "-" if it.fuel is None else f"{it.fuel:.0f}",
            f"{it.survival:.0%}",
            _tally(it.causes, MOST_CAUSES),
            _tally(it.rooms, 1),
        ]
        for it in summary.levels
    ]
    lines = [summary.player.capitalize(), aligned(rows, left=(0, 6, 7))]
    lines += [
        f"{it.level.title}: {len(it.runs) - it.rescues} of {counted(len(it.runs), 'run')}"
        " ended with no rescue."
        for it in summary.levels
        if it.rescues < len(it.runs)
    ]
    these = f"these {len(summary.levels)} levels" if summary.levels[1:] else "this level"
    whole = f"{summary.deaths:.1f} deaths in all;"
    whole += f" {summary.finish_chance:.0%} of games get through {these}."
    if summary.hover_band is not None:
        whole += f" It holds its height within {summary.hover_band:.0f} units."
    return "\n".join([*lines, whole])


def _tally(counts: Mapping[str, int], most: int) -> str:
    return ", ".join(f"{name} {count}" for name, count in list(counts.items())[:most])


def as_json(summary: Summary) -> dict[str, object]:
    """The same figures, with every cause and room."""
    return {
        "player": summary.player,
        "levels": [_level_as_json(level) for level in summary.levels],
        "deaths": summary.deaths,
        "finish_chance": summary.finish_chance,
        "hover_band": summary.hover_band,
    }


def _level_as_json(it: LevelSummary) -> dict[str, object]:
    level = it.level.level
    return {
        "level": it.level.project.listed_number(level),
        "name": level.name,
        "file": str(level.path),
        "runs": len(it.runs),
        "rescues": it.rescues,
        "deaths": it.deaths,
        "seconds": it.seconds,
        "fuel": it.fuel,
        "survival": it.survival,
        "causes": it.causes,
        "rooms": it.rooms,
    }


def draw_curve(figure: Figure, summaries: Sequence[Summary], title: str) -> None:
    """Deaths, time and survival from level to level, with a line for each kind of player."""
    panels = figure.subplots(3, sharex=True)
    for summary in summaries:
        series = [(it.deaths, it.seconds, 100 * it.survival) for it in summary.levels]
        for axes, values in zip(panels, zip(*series, strict=True), strict=True):
            axes.plot(values, marker="o", markersize=4, clip_on=False, label=summary.player)
    labels = "Deaths in a run", "Seconds in a run", "Games still alive (%)"
    for axes, label in zip(panels, labels, strict=True):
        axes.set_ylabel(label)
        axes.set_ylim(bottom=0)
        axes.grid(alpha=0.25)
    titles = [it.level.title for it in summaries[0].levels]
    panels[-1].set_xticks(range(len(titles)), titles, rotation=45, ha="right", parse_math=False)
    panels[0].legend(frameon=False)
    figure.suptitle(title, parse_math=False)


def death_map(
    summary: Summary,
    preset: str | None,
    settings: Mapping[str, str],
    people: Mapping[Path, Visits] | None = None,
) -> Sheet:
    """Each level with a cross for each death, some of the routes, and what `people` left there."""
    sheets = []
    for it in summary.levels:
        deaths = [death.place for run in it.runs for death in run.deaths]
        note = f"{summary.player}: {counted(len(it.runs), 'run')}, {counted(len(deaths), 'death')}"
        routes = [run.route for run in it.runs[:MOST_ROUTES]]
        content = it.level.project.content(preset, settings)
        seen = (people or {}).get(it.level.level.path, Visits())
        overlay = Overlay((), routes, deaths, note, seen.stops, seen.remarks)
        sheets.append(chart(content, it.level.number, it.level.level, it.level.title, overlay))
    return pack(sheets)
