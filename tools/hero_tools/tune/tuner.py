"""The window of `hero tune`: a game to fly, beside the sliders that change it."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace

import pygame

from hero_py.content import SHIPPED, ContentError, Project, Run, tuned
from hero_py.ruleset import RulesError, Tuning
from hero_py.screen import Help, View, Window, trace
from hero_py.screen.lettering import GREEN, RED, WHITE
from hero_tools.errors import UsageError
from hero_tools.hooks import hooks_for
from hero_tools.play.session import Session
from hero_tools.play.window import PLAYTEST_KEYS, PlayWindow
from hero_tools.tune.panel import GHOST, Panel, Slider
from hero_tools.tune.presets import READ_ONLY, save_preset

ASPECT = 1.62
GAME_SHARE = 0.6
IDLE = bytes(1)
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
NUDGES = {pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}
NUDGES |= dict.fromkeys([pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS], 1)
SLIDER_KEYS = [
    ("Tune", ""),
    ("Drag, wheel", "move a slider; with Shift, finely"),
    ("Tab, {minus}, {equals}", "the same by keyboard"),
    ("Right click, {0}", "back to the saved value"),
    ("{r}", "a new run, against the last one's ghost"),
    ("Enter", "the same controls again, under this tuning"),
    ("Ctrl+{s}", "save as a preset"),
]


class Tuner(PlayWindow):
    """A game whose tuning is whatever its sliders say, even after a rewind."""

    repeating = (*PlayWindow.repeating, *NUDGES)

    @classmethod
    def help_for(cls, project: Project) -> Help:
        hooks = hooks_for(project).for_play
        brief = [("{r}", "new run"), ("Enter", "same controls again"), ("Ctrl+{s}", "save")]
        game = [("Game", ""), *hooks.game_keys, *PLAYTEST_KEYS, *hooks.playtest_keys]
        return Help([hooks.brief_keys[0], *brief], [*SLIDER_KEYS, *game])

    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window, session)
        self._fit_to_rules()
        self.settings = dict(session.settings)
        self._dragging = False
        self._retune_at = 0.0
        self._name = ""
        self._flown = session.script()

    @property
    def preset(self) -> str:
        """The name of the preset that the sliders change."""
        return self.session.project.preset_name(self.session.timeline.opening.preset)

    @property
    def saved(self) -> Tuning:
        """That preset, as the project has it."""
        return self.session.project.presets[self.preset]

    @property
    def tuning(self) -> Tuning:
        """What the sliders say."""
        return tuned(self.saved, self.settings)

    @property
    def unsaved(self) -> dict[str, str]:
        """The values that differ from the preset's."""
        now, saved = self.tuning, self.saved
        return {
            k: text for k, text in self.settings.items() if getattr(now, k) != getattr(saved, k)
        }

    @property
    def waiting(self) -> bool:
        return super().waiting or self.window.typing

    def set(self, slider: Slider, value: int) -> None:
        """Move a slider."""
        self.panel.chosen = slider
        self.settings[slider.name] = slider.form.spell(value)

    def step(self) -> None:
        session = self.session
        if session.finished:
            session.take_over()
        began = time.monotonic()
        resting = self._dragging and began < self._retune_at
        changes = [] if resting else sorted(self.settings.items() - session.settings.items())
        for name, text in changes:
            session.tune(name, text)
        super().step()
        if changes:  # A cartridge is linked anew each time, which must not stall a drag.
            self._retune_at = began + 4 * (time.monotonic() - began)
        session.assisted = True
        self.runs.add(
            session.machines[0].snapshot(),
            session.state,
            session.timeline.controls[session.frame - 1],
        )
        if session.hooks.run_is_over(session.state):
            self.restart()

    def rewind(self, frames: int) -> None:
        before = self.session.frame
        super().rewind(frames)
        self.runs.rewind(before - self.session.frame)

    def jump(self, levels: int = 0, rooms: int = 0) -> None:
        self._end_run()
        self.session.settings = dict(self.settings)
        super().jump(levels, rooms)

    def restart(self) -> None:
        self.session.take_over()
        super().restart()

    def repeat(self) -> None:
        """Fly the last run's controls under the present tuning, from its first move to its last."""
        self._end_run()
        session = self.session
        runs = tuple(step for step in self._flown.inputs if isinstance(step, Run))
        try:
            session.begin(
                replace(self._flown, inputs=runs, preset=self.preset, settings=self.unsaved)
            )
            controls = session.timeline.controls
            session.timeline.cut(len(controls.rstrip(IDLE)))
            session.seek(len(controls) - len(controls.lstrip(IDLE)))
        except ContentError as error:  # Its level or room has gone since.
            self.window.notify(str(error), RED)

    def handle(self, event: pygame.Event) -> None:
        if self.window.typing and event.type != pygame.KEYUP:
            self._type(event)
            return
        panel = self.panel
        if event.type == pygame.MOUSEBUTTONDOWN and (slider := panel.slider_at(event.pos)):
            panel.chosen = slider
            if event.button == pygame.BUTTON_RIGHT:
                self.press(pygame.K_0)
            elif event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
                self.press(
                    pygame.K_PLUS if event.button == pygame.BUTTON_WHEELUP else pygame.K_MINUS
                )
            elif event.button == pygame.BUTTON_LEFT:
                self._dragging = -0.03 < panel.share_at(event.pos[0]) < 1.03
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_s and event.mod & COMMAND:
            self._ask_name()
        else:
            super().handle(event)
        if self._dragging and hasattr(event, "pos"):
            self.set(panel.chosen, panel.chosen.value(panel.share_at(event.pos[0])))

    def press(self, key: int) -> None:
        slider = self.panel.chosen
        shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        if key in NUDGES:
            self.set(slider, slider.nudged(getattr(self.tuning, slider.name), NUDGES[key], shift))
        elif key == pygame.K_0:
            self.set(slider, getattr(self.saved, slider.name))
        elif key == pygame.K_TAB:
            sliders = self.panel.sliders
            self.panel.chosen = sliders[(sliders.index(slider) + 1 - 2 * shift) % len(sliders)]
        elif key == pygame.K_RETURN:
            self.repeat()
        else:
            super().press(key)

    def paint(self) -> None:
        window, session, stage = self.window, self.session, self.window.stage
        game = stage.move_to(width=round(stage.width * GAME_SHARE))
        with suppress(RulesError):  # The game itself shows it.
            ghost = self.runs.ghost(session.content, session.state)
            trace(window.surface, ghost, View(game), GHOST)
        self.display.paint(game, self.status(), self.broken)
        side = stage.move_to(left=game.right, width=stage.width - game.width)
        tunings = self.tuning, self.saved
        self.panel.paint(side, self.preset, session.content, tunings, self.runs)
        if window.typing:
            name = self._typed_name()
            action = "changes" if name in session.project.presets else "adds"
            text = f"Save as preset: {self._name}_\nEnter {action} '{name}'. Esc cancels."
            window.lettering.banner(window.surface, text, WHITE, game.width, center=game.center)

    def reload(self) -> None:
        super().reload()
        if self.runs.rules is not self.session.project.rules:
            self.settings = dict(self.session.settings)
            self._fit_to_rules()

    def _fit_to_rules(self) -> None:
        """The sliders and the runs' samples follow from the rules' declarations."""
        hooks = self.session.hooks
        self.panel = Panel(self.window, self.saved, hooks.figures())
        self.runs = hooks.runs()

    def _end_run(self) -> None:
        """Keep this run as the ghost and as the controls to repeat, if it ever began."""
        if self.runs.run and not self.session.replaying and any(self.session.timeline.controls):
            self._flown = self.session.script()
        self.runs.finish()
        self.settings = self.unsaved

    def _ask_name(self) -> None:
        if self.session.project.folder == SHIPPED:
            self.window.notify(READ_ONLY, RED)
        else:
            self._name, self.window.typing = "", True

    def _type(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.TEXTINPUT:
            self._name += event.text
        elif key == pygame.K_BACKSPACE:
            self._name = self._name[:-1]
        elif key == pygame.K_ESCAPE:
            self.window.typing = False
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.window.typing = False
            self._save(self._typed_name())

    def _typed_name(self) -> str:
        return self._name.strip().casefold() or self.preset

    def _save(self, name: str) -> None:
        """Write the preset, and go on with it."""
        session = self.session
        try:
            save_preset(session.project, name, self.tuning)
        except (ContentError, UsageError, OSError) as error:
            self.window.notify(str(error), RED)
            return
        self._end_run()
        self.reload()
        if name in session.project.presets:
            self.settings = {}
            session.begin(replace(session.timeline.opening, preset=name, settings={}, state={}))
        self.window.notify(f"Saved preset {name} in tuning.yaml", GREEN)
