"""A project's files, read into checked, immutable content. docs/formats.md describes the files.

A file is first only texts with positions. A *form* then gives each text its type, and notes every
problem with its line. Most forms derive from the rules' declarations, so they are functions of a
ruleset, and a game that gains a tuning value or a kind of enemy gains its key in the files.

    problems, document         a file as texts with positions, and what is wrong with it
    scalars, forms, schemas    the forms, and the same as JSON Schemas
    presets, sprites, sounds   tuning.yaml, sprites.yaml and sounds.yaml
    scripts                    runs of controls
    project, loading           a whole game; finding it, and reading it
    own_rules                  a project's own Python
    caves                      the files that only a game of caves has
    editing                    changing a file's text as little as a change takes
    memo                       work that need not be done twice
"""

from hero_py.content.loading import SHIPPED, is_project, load_project, load_rules, load_script
from hero_py.content.presets import parse_setting, tuned, tuning_keys
from hero_py.content.problems import ContentError, Problem
from hero_py.content.project import Project
from hero_py.content.scripts import Change, Run, Script, dump_script

__all__ = [
    "SHIPPED",
    "Change",
    "ContentError",
    "Problem",
    "Project",
    "Run",
    "Script",
    "dump_script",
    "is_project",
    "load_project",
    "load_rules",
    "load_script",
    "parse_setting",
    "tuned",
    "tuning_keys",
]
