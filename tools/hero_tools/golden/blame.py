"""Which change made a run depart from its trace.

Much may have changed since a trace was recorded, so a change is blamed only if it can cause the
difference. The tuning is tested by experiment, with each old value put back in turn. A piece of
content must be in play on that frame, and able to reach a field that differs: a sound cannot move
the player. If nothing else can be the cause, the rules are, and their line is named.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from itertools import islice
from typing import NamedTuple

from hero_py.content import ContentError
from hero_py.content.presets import spelt
from hero_py.game import Game
from hero_py.layout import Values
from hero_tools.golden import fingerprints
from hero_tools.golden.files import Facts, trace_of
from hero_tools.golden.fingerprints import SCHEME, TUNING
from hero_tools.golden.playing import FRAMES, Comparison, compare
from hero_tools.hooks import PICTURE
from hero_tools.lockstep.blame import python_writer
from hero_tools.playback import Playback

MOST_TRACED = 3
"""For how many of the differing fields the line that wrote it is named."""


class Step(NamedTuple):
    """The frame on which a run departed, ready to be run again."""

    game: Game
    before: Values
    controls: int
    after: Values


def cause_of(playback: Playback, departure: Comparison, state_only: bool) -> str:
    """In words, why a run departed from its trace."""
    if FRAMES in departure.differences:
        return "the script changed"
    # A wrong state brings a wrong picture and wrong sound with it, so those then prove nothing.
    hooks, keys = playback.hooks, list(departure.differences)
    keys = [key for key in keys if key != PICTURE and not hooks.is_sound(key)] or keys
    now, step = fingerprints.of_run(playback), _step_to(playback, departure.frame)
    comparable = SCHEME.items() <= departure.made_from.items()
    causes = [
        *_tuning(playback, departure, now, state_only),
        *_script(playback, departure, now),
        *(_content(playback, departure, step, keys) if comparable else ()),
    ]
    if causes:
        return "; ".join(dict.fromkeys(causes))
    suspects = "the rules" if comparable else "the rules or the content"
    doubt = "" if comparable else " (a trace from version 0.1.0 cannot tell which)"
    writers = ", ".join(
        _writer(playback, step, key) for key in keys[:MOST_TRACED] if key != PICTURE
    )
    return f"{suspects} changed{doubt}: {writers}".removesuffix(": ")


def _step_to(playback: Playback, frame: int) -> Step:
    game = Game(playback.content)
    for controls in islice(playback.controls(game), frame):
        before = game.snapshot()
        game.step(controls)
    return Step(game, before, controls, game.snapshot())


def _tuning(
    playback: Playback, departure: Comparison, now: Facts, state_only: bool
) -> Iterator[str]:
    then = departure.made_from
    old = _defaults(playback) | {
        key.removeprefix(TUNING): text for key, text in then.items() if key.startswith(TUNING)
    }
    moved = {name: text for name, text in old.items() if now.get(TUNING + name, text) != text}

    def matters(settings: Facts) -> bool:
        """Whether the run departs in some other way, or not at all, with these values back."""
        script = playback.script
        script = replace(script, settings={**script.settings, **playback.overrides, **settings})
        with suppress(ContentError):  # The rules no longer allow them.
            again = Playback(playback.project, script, playback.preset)
            other = compare(again, trace_of(script), state_only, departure.frame)
            return (other.frame, other.differences) != (departure.frame, departure.differences)
        return True

    guilty = bool(moved) and matters(moved)
    if then.get("preset", now["preset"]) != now["preset"]:
        if guilty or "preset" in departure.differences:
            yield f"the tuning changed (preset from {then['preset']} to {now['preset']})"
    elif guilty:
        names = [name for name in moved if matters({name: moved[name]})] or list(moved)
        moves = (f"{name} from {moved[name]} to {now[TUNING + name]}" for name in names)
        yield f"the tuning changed ({', '.join(moves)})"


def _defaults(playback: Playback) -> Facts:
    """A tuning value that is newer than a trace stood at its default when that was recorded."""
    tuning = playback.project.rules.first_tuning(playback.content)
    if tuning is None:
        return {}
    defaults = {each.name: each.default for each in fields(tuning) if each.default is not MISSING}
    return {
        name: text for name, text in spelt(replace(tuning, **defaults)).items() if name in defaults
    }


def _script(playback: Playback, departure: Comparison, now: Facts) -> Iterator[str]:
    def changed(key: str) -> bool:
        return departure.made_from.get(key, now[key]) != now[key]

    # A state that keeps the controls shows whether the inputs differ yet. An old trace has one
    # hash for the whole script.
    same_inputs = "controls" in playback.hooks.layout.index.keys() - departure.differences
    cleared = same_inputs and "script.start" in departure.made_from
    starts_otherwise = changed("script.start") and departure.frame == 1
    if starts_otherwise or changed("script.sets") or (changed("script") and not cleared):
        yield "the script changed"


def _content(
    playback: Playback, departure: Comparison, step: Step, keys: list[str]
) -> Iterator[str]:
    hooks = playback.hooks
    ingredients = hooks.ingredients(playback.script)
    for values in step.before, step.after:
        ingredients |= hooks.ingredients_at(hooks.describe(values))
    for name, fingerprint in fingerprints.of_content(ingredients).items():
        reaches = any(re.fullmatch(ingredients[name].reaches, key) for key in keys)
        if reaches and departure.made_from.get(name, fingerprint) != fingerprint:
            yield ingredients[name].changed


def _writer(playback: Playback, step: Step, key: str) -> str:
    """The line that wrote a field in the frame. Several fields, such as digits, may share a key."""
    hooks = playback.hooks
    slots = [name for name in hooks.layout.index if hooks.key_of(name) == key]
    for slot in slots:
        if place := python_writer(step.game, step.before, step.controls, slot):
            return f"{key} was written at {place}"
    return f"{key} was left as it was" if slots else f"{key} is gone"
