"""What happens in one run through a level. It is measured in the same way whoever plays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hero_py import Game, Mode
from hero_py.content.caves import kind_of
from hero_py.rules.state import State
from hero_py.rules.tuning import Tuning
from hero_py.rules.world import SECOND
from hero_tools.caves.boxes import grown, overlap
from hero_tools.caves.space import player_size
from hero_tools.checker.solutions import Place, place_of

HARMLESS = {"raft", "lantern", "miner"}
ROUTE_INTERVAL = 2
"""A route keeps the player's place on one frame in so many."""


class Death(NamedTuple):
    """A lost life."""

    cause: str
    """A kind of hazard, `magma` or `blast`. Giving up is `no fuel`, `no sticks` or `gave up`."""
    place: Place


@dataclass
class LevelRun:
    """One stay in a level: until the rescue, the last life or the end of the controls."""

    level: int
    """Counted from 1."""
    frames: int = 0
    """Of play and of dying. Pauses do not count."""
    deaths: list[Death] = field(default_factory=list)
    rescued: bool = False
    fuel: int = 0
    """What is left at the end."""
    points: int = 0
    route: list[Place] = field(default_factory=list)


def watch(
    game: Game, controls: Iterable[int], cause: Callable[[Game], str] | None = None
) -> Iterator[LevelRun]:
    """Play some controls, and give each run as it ends. The attract mode's are left out.

    `cause` is asked at each death, in place of `cause_of_death`.
    """
    state, in_a_level = game.state, (Mode.PLAYING, Mode.PAUSED, Mode.DYING)
    run, score = None, 0
    for held in controls:
        before = state.mode
        if run is None and before in in_a_level and not state.demo.running:
            run, score = LevelRun(state.level + 1), _score(game)
        game.step(held)
        if run is None:
            continue
        if state.mode != Mode.PAUSED:
            run.frames += 1
        if before == Mode.PLAYING and run.frames % ROUTE_INTERVAL == 0:
            run.route.append(place_of(game))
        if state.mode == Mode.DYING and before != Mode.DYING:
            run.deaths.append(Death((cause or cause_of_death)(game), place_of(game)))
        elif state.mode not in in_a_level:
            run.rescued = state.mode == Mode.RESCUED
            yield _closed(run, game, score)
            run = None
    if run:
        yield _closed(run, game, score)


def _score(game: Game) -> int:
    return int("".join(map(str, game.state.score)))


def _closed(run: LevelRun, game: Game, first_score: int) -> LevelRun:
    run.fuel, run.points = game.state.player.fuel >> 8, _score(game) - first_score
    return run


def cause_of_death(game: Game) -> str:
    """What has killed the player on this frame."""
    state, content = game.state, game.content
    things = content.levels[state.level].rooms[state.room].things
    kinds = [kind_of(type(thing)).name for thing in things]
    return cause_in(
        state, kinds, player_size(content.sprites), content.presets[state.preset].tuning
    )


def cause_in(state: State, kinds: Sequence[str], size: tuple[int, int], tuning: Tuning) -> str:
    """The same, given the kinds of the room's things and the player's size."""
    player, blast = state.player, state.blast
    if player.quitting >= SECOND:
        return "no fuel" if not player.fuel else "gave up" if player.dynamite else "no sticks"
    x, y = player.x >> 8, player.y >> 8
    own = grown((x, x, y, y), size)
    harm = grown((blast.x, blast.x, blast.y, blast.y), (tuning.blast_harm_radius,) * 2)
    if blast.frames_left == tuning.blast_frames and overlap(own, harm):
        return "blast"
    for kind, body in zip(kinds, state.bodies, strict=False):
        box = grown((body.x, body.x, body.y, body.y), (body.half_width, body.half_height))
        if body.bit and overlap(own, box) and kind not in HARMLESS:
            return kind
    return "magma"
