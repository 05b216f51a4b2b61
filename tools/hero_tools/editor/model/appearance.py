"""How a thing looks in the editor. Its own rule runs and draws it, so any kind shows."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hero_py import Game
from hero_py.content import SHIPPED, ContentError, load_project
from hero_py.content.caves import CaveProject, as_caves, kinds_of
from hero_py.content.own_rules import guarded
from hero_py.content.sprites import Box
from hero_py.importing import OFFERED
from hero_py.kit.pen import Sprite
from hero_py.picture import Picture, Stroke
from hero_py.rules.hazards import Thing
from hero_py.ruleset import RulesError, Ruleset
from hero_tools.caves.maps.things import watch
from hero_tools.editor.model.campaign import blank_level
from hero_tools.editor.model.figures import Figure, box_of
from hero_tools.editor.model.workspace import Workspace

WATCHED = 80
"""Frames in which a thing reaches its full width."""
CROSS: list[Stroke] = [(-4, -4, 4, 4, 0), (-4, 4, 4, -4, 0)]
NO_OUTLINES = "format: 1\noutlines: {}\n"


class Appearance(NamedTuple):
    """A figure's lines and the box round them, about its own point."""

    strokes: list[Stroke]
    box: Box


def stage_of(workspace: Workspace) -> CaveProject:
    """A game of one empty room, with the project's rules and art, in which to try things out.

    While the project's own files are broken, it is made from the shipped ones.
    """
    with suppress(ContentError):
        paths = (workspace.folder / f"{name}.yaml" for name in ("sprites", "sounds", "tuning"))
        texts = tuple((path, text) for path in paths if (text := workspace.text(path)) is not None)
        if stage := _stage(workspace.folder, workspace.rules, texts):
            return stage
    stage = _stage(SHIPPED, None, ())
    assert stage
    return stage


@lru_cache(maxsize=4)
def _stage(
    folder: Path, rules: Ruleset | None, files: tuple[tuple[Path, str], ...]
) -> CaveProject | None:
    level, own = folder / ".stage.yaml", OFFERED.get(rules.package) if rules else None
    game = {"format": 1, "title": "A", "levels": [level.name]}
    texts = dict.fromkeys([folder / "outlines.yaml", *folder.glob("outlines/*")], NO_OUTLINES)
    if own:
        game["rules"] = Path(os.path.relpath(own.path, folder)).as_posix()
        texts |= own.texts
    texts |= {**dict(files), level: blank_level("A"), folder / "game.yaml": json.dumps(game)}
    with suppress(ContentError), guarded(lambda *_: None):  # These rules have run already.
        return as_caves(load_project(folder, texts), "the editor")
    return None


def sprite_of(figure: Figure, stage: CaveProject) -> Sprite | None:
    """The sprite of a thing, or of the start, if the stage has one."""
    if figure.layer == "start":
        return stage.art.sprites.standing
    kind = figure.kind and kinds_of(stage.rules).get(figure.kind.name)
    return stage.art.looks[kind.rule] if kind else None


def appearance(figure: Figure, stage: CaveProject) -> Appearance:
    """Of the start, or of a thing. What cannot run is its bare sprite, or else a cross."""
    if (thing := figure.thing()) and type(thing) in stage.art.looks:
        with suppress(RulesError):
            return _of_thing(thing, stage)
    picture = Picture()
    if sprite := sprite_of(figure, stage):
        picture.shape(sprite.frames[0], 0, 0, False)
    return _appearance(picture.strokes or CROSS)


def _appearance(strokes: list[Stroke]) -> Appearance:
    ends = [end for x0, y0, x1, y1, _ in strokes for end in ((x0, y0), (x1, y1))]
    return Appearance(strokes, box_of([(0, 0), *ends]))


@lru_cache(maxsize=1024)
def _of_thing(thing: Thing, stage: CaveProject) -> Appearance:
    content = stage.content()
    [level] = content.levels
    level = replace(level, rooms=(replace(level.rooms[0], things=(thing,)),))
    try:
        [seen] = watch(Game(replace(content, levels=(level,))), 1, 0, WATCHED)
    except Exception as error:  # Drawing and restarting are the project's code too.
        raise stage.rules.blame(error) from error
    return _appearance(seen.strokes)
