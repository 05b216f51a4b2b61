import random
from pathlib import Path

import pytest

from hero_py.content import ContentError
from hero_py.content.editing.splicing import rewrite, rewrite_exactly, same
from hero_py.content.editing.tree import Key, parse, thawed

PATH = Path("any.yaml")
HAND_WRITTEN = """\
# About it.
format: 1
Name: 'It'   # shown
rooms:
  Top:                      # first
    cave:
    - - [010, 0x10]         # ten, sixteen
      - - 3
        - "4"
    # between
    - [[1, 2], [3, 4],      # more follows
       [5, 6], [7, 8],
       [9, 10]]
    enemies:
      -   kind: Bat
          x: 1              # here
      - {kind: moth, x: 2,}
    walls:

  pit: {miner: {x: 1, y: 2}, exits: {up: top}}
  den:
last: [a, b]"""


def edited(text, change):
    data = thawed(parse(text, PATH).value)
    change(data)
    return rewrite(text, data, PATH)


def top(data):
    return data["rooms"]["top"]


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda d: top(d)["cave"][0].__setitem__(0, [10, 17]), "0x10", "17"),
        (lambda d: top(d)["cave"][1].pop(1), ", [3, 4],", ","),
        (lambda d: top(d)["cave"][1].pop(3), "[5, 6], [7, 8],", "[5, 6],"),
        (lambda d: top(d)["cave"][1].insert(3, [0, 0]), "[5, 6],", "[5, 6], [0, 0],"),
        (lambda d: top(d)["enemies"][0].update(vx=-1), "# here\n", "# here\n          vx: -1\n"),
        (lambda d: top(d)["enemies"].pop(), "      - {kind: moth, x: 2,}\n", ""),
        (lambda d: top(d).update(walls=[{"left": 1}]), "walls:\n", "walls:\n      - {left: 1}\n"),
        (lambda d: d["rooms"]["pit"].pop("miner"), "miner: {x: 1, y: 2}, ", ""),
        (lambda d: d.update(name="a: #b"), "'It'", '"a: #b"'),
        (lambda d: d.update(more=1), "[a, b]", "[a, b]\nmore: 1"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_change_touches_only_its_own_text(change, old, new, newline):
    before, after = HAND_WRITTEN, HAND_WRITTEN.replace(old, new)
    assert edited(before.replace("\n", newline), change) == after.replace("\n", newline)


def test_a_renamed_key_keeps_its_value_and_its_comment():
    def rename(data):
        data["rooms"] = {Key("Attic") if k == "top" else k: v for k, v in data["rooms"].items()}

    assert edited(HAND_WRITTEN, rename) == HAND_WRITTEN.replace("Top:", "Attic:")


ANCHORED = "a: &one {x: 1, y: [2]}\nb: *one\nc: {<<: *one, y: [3]}\n"


@pytest.mark.parametrize(
    ("change", "text"),
    [
        (lambda d: d["a"].update(x=5), ANCHORED.replace("x: 1", "x: 5")),
        (lambda d: d["b"].update(x=5), ANCHORED.replace("b: *one", "b:\n  x: 5\n  y: [2]")),
        (lambda d: d["c"].update(x=5), ANCHORED.replace("y: [3]", "y: [3], x: 5")),
        (lambda d: d["c"].pop("x"), ANCHORED.replace("<<: *one, ", "")),
        (lambda d: d.pop("a"), "b: {x: 1, y: [2]}\nc: {<<: {x: 1, y: [2]}, y: [3]}\n"),
    ],
)
def test_anchors_aliases_and_merges_survive(change, text):
    assert edited(ANCHORED, change) == text


def test_a_duplicate_key_is_not_dropped():
    assert edited("a: 1\nb: 2\na: 3\n", lambda d: d.update(b=4)) == "a: 1\nb: 4\na: 3\n"


@pytest.mark.parametrize(
    "text",
    [
        "a: &a [*a]",
        "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
    ],
)
def test_endless_aliases_are_refused(text):
    with pytest.raises(ContentError):
        parse(text, PATH)


def any_value(dice, depth=0):
    match dice.randrange(5 if depth < 3 else 3):
        case 3:
            return [any_value(dice, depth + 1) for _ in range(dice.randrange(3))]
        case 4:
            return {f"k{n}": any_value(dice, depth + 1) for n in range(dice.randrange(3))}
    return dice.choice([1, -2.5, True, "null", "two words", "é: #'\"", "- x", "*y", "[", "a,b"])


def collections(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from collections(each)


def test_random_changes_read_back_as_they_were_made(effort):
    dice = random.Random(6)
    for _ in range(60 * effort):
        text = HAND_WRITTEN
        for _ in range(5):
            data = thawed(parse(text, PATH).value)
            for _ in range(dice.randint(1, 4)):
                held = dice.choice(list(collections(data)))
                keys = list(held) if isinstance(held, dict) else range(len(held))
                act = dice.choice(["add", "set", "drop"]) if len(keys) > (held is data) else "add"
                if act == "drop":
                    del held[dice.choice(keys)]
                elif act == "set":
                    held[dice.choice(keys)] = any_value(dice)
                elif isinstance(held, dict):
                    held[f"new{dice.randrange(9)}"] = any_value(dice)
                else:
                    held.insert(dice.randint(0, len(held)), any_value(dice))
            text = rewrite(text, data, PATH)
            assert same(parse(text, PATH).value, data)
            assert text.startswith("# About it.\n")


def test_items_that_take_each_others_values_keep_their_comments():
    text = "bats:\n  - {x: 40, y: 60}  # the guard\n  - {x: -40, y: 60}  # the decoy\n"
    mirrored = {"bats": [{"x": -40, "y": 60}, {"x": 40, "y": 60}]}
    expected = "bats:\n  - {x: -40, y: 60}  # the guard\n  - {x: 40, y: 60}  # the decoy\n"
    assert rewrite(text, mirrored, PATH) == expected


def test_a_wrong_result_is_refused_in_a_file_with_aliases_too(monkeypatch):
    monkeypatch.setattr("hero_py.content.editing.spelling.flow", lambda value: "6")
    with pytest.raises(ContentError, match="as text"):
        edited(ANCHORED, lambda d: d["a"].update(x=5))


def test_random_changes_among_aliases_can_be_kept_from_spreading(effort):
    dice = random.Random(7)
    for _ in range(100 * effort):
        text = ANCHORED + "d: &two [*one, &three 3]\ne: [*two, *three]\n"
        data = thawed(parse(text, PATH).value)
        held = dice.choice(list(collections(data)))
        held[dice.choice(list(held) if isinstance(held, dict) else [0])] = any_value(dice)
        assert same(parse(rewrite_exactly(text, data, PATH), PATH).value, data)
