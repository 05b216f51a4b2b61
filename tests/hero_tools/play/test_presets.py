import difflib
from dataclasses import replace

import pytest

from hero_py.content import ContentError, load_project, tuning_keys
from hero_py.ruleset import cave_rules
from hero_tools.errors import UsageError
from hero_tools.tune.presets import save_preset

REST = [
    f"{name}: 1"
    for name in tuning_keys(cave_rules().tuning)
    if name not in ("gravity", "thrust", "life_points")
]
BLOCK, FLOW = "".join(f"    {entry}\n" for entry in REST), ", ".join(REST)
PLAIN = f"format: 1\npresets:\n  one:\n    gravity: 1  # a remark\n    thrust: '3'\n{BLOCK}"
FILES = {
    "plain": PLAIN,
    "no last newline": PLAIN.rstrip(),
    "keys and remarks after": f"{PLAIN}\n# Café\ndefault: one\n",
    "windows": f"\ufeff# Café\n{PLAIN}".replace("\n", "\r\n"),
    "flow": f"{{format: 1, presets: {{One: {{Gravity: 1, thrust: 3, {FLOW},}}}}}}",
    "borrowed": PLAIN.replace("one:", "one: &base")
    + "  two:\n    <<: *base\n  three: {<<: *base}\n",
    "the same": PLAIN.replace("one:", "one: &base") + "  two: *base\n",
    "aliased": PLAIN.replace("gravity: 1", "gravity: &g 1").replace(
        "fuel_drain: 1", "fuel_drain: *g"
    ),
}


def save(folder, text, name, encoding="utf-8", **values):
    path = folder / "tuning.yaml"
    path.write_bytes(text.encode(encoding))
    before = load_project(folder)
    tuning = replace(before.presets["one"], **values)
    save_preset(before, name, tuning)
    after = load_project(folder)
    assert list(after.presets.items()) == list({**before.presets, name.lower(): tuning}.items())
    assert after.default_preset == before.default_preset
    return path.read_bytes().decode(encoding)


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_a_new_preset_is_one_insertion(folder, text):
    saved = save(folder, text, "Low G", gravity=77)
    changes = difflib.SequenceMatcher(None, text, saved, autojunk=False).get_opcodes()
    assert {kind for kind, *_ in changes} == {"equal", "insert"}
    assert saved.count("\r\n") in (0, saved.count("\n"))


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_a_changed_preset_changes_no_other(folder, text):
    assert "0.3" in save(folder, text, "one", gravity=77, thrust=512)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_changed_values_are_written(folder, encoding):
    saved = save(folder, PLAIN, "one", encoding, gravity=128, thrust=512)
    assert saved == PLAIN.replace("gravity: 1", "gravity: 0.5").replace("'3'", "'2'")


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        (PLAIN, "a: b", "only letters"),
        (PLAIN, " ", "needs a name"),
    ],
)
def test_what_cannot_be_saved_leaves_the_file_alone(folder, text, name, cause):
    with pytest.raises((ContentError, UsageError), match=cause):
        save(folder, text, name, gravity=5)
    assert (folder / "tuning.yaml").read_text() == text


def test_the_installed_project_is_never_written(folder, project, monkeypatch):
    monkeypatch.setattr("hero_tools.tune.presets.SHIPPED", project.folder)
    with pytest.raises(UsageError, match="hero init"):
        save_preset(project, "mine", project.presets["classic"])
