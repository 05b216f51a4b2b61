import os
import random
import re

import pytest

from hero_py import Game
from hero_py.content import ContentError, load_project, load_script
from hero_py.ruleset import cave_rules

ROUNDS = int(os.environ.get("HERO_FUZZ", "1"))
SCRIPT = (
    "format: 1\nlevel: 1\nset: {thrust: 2}\nstate: {dark: 1}\ninputs:\n- 4 up\n- set thrust=1\n"
)
JUNK = [
    *"[]{}:,-#&*!|>'\"%\t\n\0~?é\ud800",
    *["", "0", "-1", "120", "-120", "100", "256", "1e99", "9" * 5000, "1/0", "[]", "{}", "[[]]"],
    *["&a [*a]", "&b {<<: *b}", "<<", "!!set {}", "\n---\n", "? [a]", '"\\0"', '"\\ud800"', "²"],
]


def damaged(text, chance):
    tokens = re.findall(r"[\w.-]+|\s+|.", text)
    for _ in range(chance.randint(1, 2)):
        words = [at for at, token in enumerate(tokens) if token[-1:].isalnum()]
        at = chance.choice(words if chance.random() < 0.7 else range(len(tokens)))
        tokens[at] = chance.choice(JUNK if chance.random() < 0.7 else tokens)
    return "".join(tokens)


@pytest.mark.parametrize("name", ["game", "one", "tuning", "sprites", "sounds"])
def test_a_damaged_project_plays_in_range_or_is_refused(folder, name):
    chance = random.Random(name)
    path = folder / f"{name}.yaml"
    for _ in range(30 * ROUNDS):
        try:
            game = Game(load_project(folder, {path: damaged(path.read_text(), chance)}).content())
        except ContentError as error:
            assert error.problems and all(problem.line for problem in error.problems)
            continue
        game.start(1)
        for _ in range(20):
            game.step(chance.randrange(64))
        assert not cave_rules().layout.strays(game.snapshot())
        assert all(abs(end) <= 127 for stroke in game.strokes() for end in stroke)


def test_damaged_levels_and_scripts_load_or_name_a_line(read, example):
    chance = random.Random(1)
    for load, text in (read, example), (lambda text: load_script("s.yaml", text), SCRIPT):
        for _ in range(1000 * ROUNDS):
            try:
                load(damaged(text, chance))
            except ContentError as error:
                assert error.problems and all(problem.line for problem in error.problems)


BOMB = "a: {cave: [&l [&p [0, 0]" + ", *p" * 250 + "]" + ", *l" * 250 + "]}"
MERGES = "".join(f"  m{n + 1}: &m{n + 1} {{<<: [*m{n}, *m{n}, *m{n}]}}\n" for n in range(30))
PAST_A_LIMIT = {
    "32 levels of nesting": "[" * 500,
    "nesting": "[" * 1_000_000,
    "32 levels of merging": "&a {<<: *a}",
    "more than 120,000 values": "- 1\n" * 130_000,
    "aliases expand": f"rooms: {{{BOMB}}}",
    "aliases expand to": "rooms:\n  m0: &m0 {mirror: no}\n" + MERGES,
    "larger than 4 MB": "#" * 5_000_000,
    "stopped after 100": "".join(f"key{n}: 1\n" for n in range(5000)),
    "is empty": "",
    "save the file as UTF-8": "name: caf\xe9\n",
}


def test_what_lies_past_a_limit_is_not_read(read):
    with pytest.raises(ContentError, match=r"^s\.yaml:2: an input is longer than 255 characters$"):
        load_script("s.yaml", f"format: 1\ninputs: [&long 1{' up' * 99}{', *long' * 99}]")
    rooms = "".join(f"  r{n}: {{exits: {{up: lost{n}}}}}\n" for n in range(999))
    with pytest.raises(ContentError, match="999 rooms; the most is 16") as refused:
        read(f"format: 1\nname: A\nstart: {{room: r0, x: 0, y: 0}}\nrooms:\n{rooms}")
    assert len(refused.value.problems) == 16 + 1


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_limits(project, tmp_path, cause):
    (tmp_path / "level.yaml").write_bytes(PAST_A_LIMIT[cause].encode("latin-1"))
    with pytest.raises(ContentError, match=cause):
        project.with_level_file(tmp_path / "level.yaml")
