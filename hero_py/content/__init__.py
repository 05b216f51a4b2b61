"""YAML files to checked, immutable content. docs/formats.md describes the files.

problems, document           a file as texts with positions, and what is wrong with it
scalars, forms               the models that give those texts their types
kinds, outlines, levels      level files and shared outlines
art, sounds, presets         sprites.yaml, sounds.yaml and tuning.yaml
project, scripts             whole projects, and runs of controls
space                        where in a level the player can go
memo                         work that need not be done twice
schemas                      the models as JSON Schemas
"""

from hero_py.content.caves.kinds import KIND_OF, KINDS, Kind
from hero_py.content.caves.levels import LevelFile, RoomSource
from hero_py.content.presets import TUNING_KEYS, parse_setting, tuned
from hero_py.content.problems import ContentError, Problem
from hero_py.content.project import SHIPPED, Project, is_project, load_project
from hero_py.content.scripts import Change, Run, Script, dump_script, load_script

__all__ = [
    "KINDS",
    "KIND_OF",
    "SHIPPED",
    "TUNING_KEYS",
    "Change",
    "ContentError",
    "Kind",
    "LevelFile",
    "Problem",
    "Project",
    "RoomSource",
    "Run",
    "Script",
    "dump_script",
    "is_project",
    "load_project",
    "load_script",
    "parse_setting",
    "tuned",
]
