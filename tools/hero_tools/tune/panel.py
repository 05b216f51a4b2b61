"""The panel of `hero tune`: a slider for each constant, the derived figures, and the curves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pygame

from hero_py.content import tuning_keys
from hero_py.content.scalars import Scalar
from hero_py.kit import ONE
from hero_py.layout import declarations, scalar
from hero_py.ruleset import Content, Tuning
from hero_py.screen import Window
from hero_py.screen.lettering import AMBER, DIM, GREY, PANEL, WHITE
from hero_py.screen.phosphor import PHOSPHOR
from hero_tools.tune.figures import Figure, Value
from hero_tools.tune.runs import Runs

GHOST = (190, 130, 255)
CURVE_FRAMES = 250
FEWEST_ROWS = 24
NUDGE = 0.05 * ONE
"""The step of a fractional value, unless it is a fine one."""


@dataclass(frozen=True)
class Slider:
    """One constant. A wide range is bent, to leave room for the small values that matter."""

    name: str
    form: Scalar[Any]
    allowed: range
    unit: int
    """What the rules count one whole unit as."""

    @property
    def bend(self) -> int:
        """The power of the knob's place that gives the value."""
        return 3 if len(self.allowed) > 5000 else 2 if len(self.allowed) > 200 else 1

    def share(self, value: int) -> float:
        """How far along the track a value lies."""
        allowed = self.allowed
        return float(
            min(max((value - allowed[0]) / (allowed[-1] - allowed[0] or 1), 0), 1)
            ** (1 / self.bend)
        )

    def value(self, share: float) -> int:
        """The value at a place on the track, to two significant figures if the range is bent."""
        allowed = self.allowed
        value = allowed[round(min(max(share, 0), 1) ** self.bend * (len(allowed) - 1))]
        if self.bend > 1:
            value = round(float(f"{value / self.unit:.2g}") * self.unit)
        return self.nudged(value, 0, fine=True)

    def nudged(self, value: int, steps: int, fine: bool) -> int:
        """A value some steps away, within the range."""
        allowed = self.allowed
        step = NUDGE if self.unit > 1 and not fine else allowed.step
        return min(max(round((round(value / step) + steps) * step), allowed[0]), allowed[-1])


def sliders_of(preset: Tuning) -> list[Slider]:
    """One for each value of a tuning. A bare `int` gets a range about its value in the preset."""
    sliders = []
    for name, hint in declarations(type(preset)).items():
        field = scalar(hint, name)
        assert field
        allowed, value = field.allowed, getattr(preset, name)
        if hint is int:
            reach = min(max(4 * abs(value), 16), allowed[-1])
            allowed = range(-reach if value < 0 else 0, reach + 1)
        form = tuning_keys(type(preset))[name]  # type: ignore[arg-type]
        sliders.append(Slider(name, form, allowed, ONE if field.fractional else 1))
    return sliders


class Readout:
    """The figures of a tuning. One is measured for each picture, so a drag never stalls play."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        self.figures = figures
        self.values: dict[Figure, Value] = {}
        self._fresh: dict[Figure, Tuning] = {}

    def refresh(self, content: Content, tuning: Tuning) -> None:
        """Measure the figure that has waited longest, unless all are up to date."""
        for figure in [*(each for each in self.figures if each not in self._fresh), *self._fresh]:
            if self._fresh.get(figure) != tuning:
                self.values[figure] = figure.measure(content, tuning)
                self._fresh.pop(figure, None)
                self._fresh[figure] = tuning
                return

    def text(self, figure: Figure) -> str:
        """A figure as it was last measured."""
        return figure.show(self.values[figure]) if figure in self.values else ""


class Panel:
    """Lays itself out in a rectangle, and says which slider lies under the mouse."""

    def __init__(self, window: Window, preset: Tuning, figures: Sequence[Figure]) -> None:
        self.sliders, self.figures = sliders_of(preset), figures
        self.chosen = self.sliders[0]
        self._window = window
        self._rows: dict[Slider, pygame.Rect] = {}
        self._now = Readout(figures)
        self._saved = Readout(figures)

    def slider_at(self, place: tuple[float, float]) -> Slider | None:
        """The slider whose row holds a place."""
        return next((slider for slider, row in self._rows.items() if row.collidepoint(place)), None)

    def share_at(self, x: float) -> float:
        """How far along the tracks a place lies: 0 to 1 if it is on them."""
        track = self._track(self._rows[self.chosen])
        return (x - track.left) / track.width

    def paint(
        self,
        area: pygame.Rect,
        preset: str,
        content: Content,
        tunings: tuple[Tuning, Tuning],
        runs: Runs,
    ) -> None:
        """Draw it all. `tunings` are the one in use and the preset as it is saved."""
        surface, pen = self._window.surface, self._window.lettering
        now, saved = tunings
        self._now.refresh(content, now)
        self._saved.refresh(content, saved)
        surface.fill(PANEL, area)
        area = area.inflate(-2 * pen.line, -pen.line)
        rows = _rows(area, len(self.sliders) + len(self.figures) + 7)

        head = next(rows)
        pen.write(surface, f"Preset {preset}", AMBER, midleft=head.midleft)
        if now != saved:
            pen.write(
                surface,
                self._window.name_keys("changed: Ctrl+{s} saves"),
                GREY,
                midright=head.midright,
            )
        self._rows = dict(zip(self.sliders, rows, strict=False))
        for slider in self.sliders:
            self._paint_slider(slider, getattr(now, slider.name), getattr(saved, slider.name))

        curves = next(rows).unionall([next(rows) for _ in range(4)])
        for index, name in enumerate(runs.curves):
            width = (curves.width + pen.line) // len(runs.curves)
            box = curves.move(index * width, pen.line // 2).move_to(width=width - pen.line)
            self._paint_curve(box, index, name, runs)
        next(rows)
        for figure, row in zip(self.figures, rows, strict=False):
            text, was = self._now.text(figure), self._saved.text(figure)
            track = self._track(row)
            pen.write(surface, figure.label, GREY, midleft=row.midleft)
            pen.write(surface, text, WHITE if text == was else AMBER, midleft=track.midleft)
            if text != was:
                pen.write(surface, f"was {was}", GREY, midleft=track.center)

    def _track(self, row: pygame.Rect) -> pygame.Rect:
        line = self._window.lettering.line
        track = pygame.Rect(row.left + 8 * line, 0, max(row.width - 11 * line, 1), line // 6)
        return track.move_to(centery=row.centery)

    def _paint_slider(self, slider: Slider, value: int, saved: int) -> None:
        surface, pen, row = self._window.surface, self._window.lettering, self._rows[slider]
        track = self._track(row)
        colour = PHOSPHOR if value == saved else AMBER
        if slider is self.chosen:
            plate = row.inflate(pen.line, 0)
            pygame.draw.rect(surface, (24, 33, 47), plate, border_radius=pen.line // 4)
        pen.write(
            surface, slider.name, WHITE if slider is self.chosen else GREY, midleft=row.midleft
        )
        pen.write(surface, slider.form.spell(value), colour, midright=row.midright)
        knob, mark = (track.left + round(slider.share(at) * track.width) for at in (value, saved))
        surface.fill(DIM, track)
        surface.fill(colour, track.move_to(width=knob - track.left))
        surface.fill(GREY, pygame.Rect(0, 0, 2, pen.line // 2).move_to(center=(mark, row.centery)))
        pygame.draw.aacircle(surface, colour, (knob, row.centery), pen.line * 0.27)

    def _paint_curve(self, box: pygame.Rect, which: int, name: str, runs: Runs) -> None:
        """The last few seconds of this run, over the same seconds of the last."""
        surface, pen = self._window.surface, self._window.lettering
        first = max(len(runs.run) - CURVE_FRAMES, 0)
        shown = (run[first : first + CURVE_FRAMES] for run in (runs.last, runs.run))
        ghost, live = ([sample.curves[which] for sample in run] for run in shown)
        pen.write(surface, name, GREY, topleft=box.topleft)
        if live:
            pen.write(surface, f"{live[-1]:.4g}", WHITE, topright=box.topright)
        frame = pygame.Rect(box.left, box.top + pen.line, box.width, box.height - pen.line)
        pygame.draw.rect(surface, DIM, frame, 1)

        plot = frame.inflate(-4, -pen.line // 2)
        low, high = min(ghost + live, default=0), max(ghost + live, default=0)
        scale, middle = plot.height / max(high - low, runs.curves[name]), (low + high) / 2
        for values, colour in (ghost, GHOST), (live, PHOSPHOR):
            points = [
                (plot.left + index * plot.width / CURVE_FRAMES, plot.centery + (middle - y) * scale)
                for index, y in enumerate(values)
            ]
            if len(points) > 1:
                pygame.draw.aalines(surface, colour, False, points)


def _rows(area: pygame.Rect, count: int) -> Iterator[pygame.Rect]:
    height = area.height // max(count, FEWEST_ROWS)
    return (area.move_to(top=area.top + row * height, height=height) for row in range(count))
