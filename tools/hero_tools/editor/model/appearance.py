"""How a thing looks in the editor. Its own rule runs and draws it, so any kind shows."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from hero_py import Game
from hero_py.content import SHIPPED, ContentError, Problem, load_project
from hero_py.content.caves import CaveProject, as_caves
from hero_py.content.caves.art import Art, read_art
from hero_py.content.caves.outlines import build_outline
from hero_py.content.document import Document
from hero_py.content.sprites import Box
from hero_py.kit.pen import Sprite
from hero_py.picture import Picture, Stroke
from hero_py.rules.atlas import EDGE_X, EDGE_Y, NO_EXIT, Level, Room, Way
from hero_py.rules.hazards import Thing
from hero_py.ruleset import cave_rules
from hero_tools.caves.maps.things import watch
from hero_tools.editor.model.campaign import blank_level
from hero_tools.editor.model.figures import Figure, box_of
from hero_tools.editor.model.workspace import Workspace

WATCHED = 80
"""Frames in which a thing reaches its full width."""


class Appearance(NamedTuple):
    """A figure's lines and the box round them, about its own point."""

    strokes: list[Stroke]
    box: Box


@cache
def _stand_in() -> CaveProject:
    """The shipped art and tuning, which are sound whatever state a project is in."""
    path = SHIPPED / "blank.yaml"
    return as_caves(load_project(texts={path: blank_level("blank")}, level=path), "this")


def art_of(workspace: Workspace) -> Art:
    """The project's art, or while that is broken the shipped art."""
    art = _read(workspace)
    return art if isinstance(art, Art) else _stand_in().art


def art_problems(workspace: Workspace) -> tuple[Problem, ...]:
    """What the loader finds wrong with the project's art."""
    art = _read(workspace)
    return () if isinstance(art, Art) else art.problems


def _read(workspace: Workspace) -> Art | ContentError:
    path = workspace.folder / "sprites.yaml"
    try:
        return _art(path, workspace.text(path))
    except ContentError as error:
        return error


@lru_cache(maxsize=4)
def _art(path: Path, text: str | None) -> Art | ContentError:
    try:
        return read_art(Document(path, text), cave_rules())
    except ContentError as error:
        return error


def appearance(figure: Figure, art: Art) -> Appearance:
    """Of the start, or of a thing. One of an unknown kind is a cross."""
    if thing := figure.thing():
        return _of_thing(thing, art.looks[type(thing)])
    picture = Picture()
    if figure.layer == "start":
        picture.shape(art.sprites.standing.frames[0], 0, 0, False)
    return _appearance(picture.strokes or [(-4, -4, 4, 4, 0), (-4, 4, 4, -4, 0)])


def _appearance(strokes: list[Stroke]) -> Appearance:
    ends = [end for x0, y0, x1, y1, _ in strokes for end in ((x0, y0), (x1, y1))]
    return Appearance(strokes, box_of([(0, 0), *ends]))


@lru_cache(maxsize=1024)
def _of_thing(thing: Thing, look: Sprite) -> Appearance:
    room = Room(build_outline(()), False, (NO_EXIT,) * len(Way), (), (thing,))
    content = _stand_in().content()
    level = Level("", (room,), 0, EDGE_X, EDGE_Y)
    game = Game(replace(content, levels=(level,), looks={**content.looks, type(thing): look}))
    [seen] = watch(game, 1, 0, WATCHED)
    return _appearance(seen.strokes)
