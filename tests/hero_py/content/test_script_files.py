import random

import pytest

from hero_py import Control
from hero_py.content import Change, Run, Script, dump_script, load_script
from hero_py.ruleset import cave_rules

EXAMPLE = """\
format: 1
level: 3
inputs:            # frames, then any of: left right up down laser dynamite pause quit, or idle
  - 40 right
  - 12 up right
  - 1 laser
  - 30 idle
"""


def test_the_example():
    script = load_script("script.yaml", EXAMPLE)
    runs = (40, Control.RIGHT), (12, Control.UP | Control.RIGHT), (1, Control.LASER), (30, 0)
    assert (script.level, script.inputs, script.frames) == (3, runs, 83)


def test_state_is_written_in_units():
    script = load_script("s.yaml", EXAMPLE + "state: {player.x: -1.5, mode: Paused, dark: yes}")
    assert script.state == {"player.x": -384, "mode": 3, "dark": 1}


@pytest.mark.parametrize("seed", range(20))
def test_what_is_dumped_loads(tmp_path, seed):
    chance = random.Random(seed)
    folder = tmp_path.resolve()
    script = Script(
        inputs=(Run(chance.randint(1, 999), chance.randrange(256)), Change("thrust", "1 / 3")),
        level=chance.choice([7, folder / "a: #é 🦇.yaml", folder / "12"]),
        preset=chance.choice([None, "no", "1"]),
        settings={"gravity": "0.5"},
        room=chance.choice([None, "null", '"*/', "- [a]"]),
        state={field.name: chance.choice(field.allowed) for field in cave_rules().layout.fields},
    )
    assert load_script(folder / "script.yaml", dump_script(script, cave_rules(), folder)) == script


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("40 right", "40 rihgt", "4: unknown control 'rihgt'; did you mean 'right'?"),
        ("40 right", "right 40", "4: an input is like"),
        ("40 right", "0 right", "4: the number of frames must be from 1"),
        ("40 right", "4 idle up", "4: 'idle' cannot"),
        ("40 right", "set gravity=9", "4: gravity must be from 0 to 7"),
        ("40 right", "2000000 up", "3: 2,000,043 frames"),
        ("level: 3", "level: 0", "2: level must be from 1 to 99"),
        ("level: 3", "room: top", "2: a script with a 'room' needs a 'level'"),
        ("level: 3", "state: {player.lives: 7}", "2: player.lives must be from 0 to 6"),
    ],
)
def test_refusals(problems, old, new, problem):
    (found,) = problems(load_script, "script.yaml", EXAMPLE.replace(old, new))
    assert found.startswith(problem)


def test_a_tab_on_a_blank_line_or_before_a_comment_is_harmless():
    text = "format: 1\n\t\n  \t# a note\ninputs:\n\t\r\n  - 5 idle\n\t"
    assert load_script("run.yaml", text).frames == 5
