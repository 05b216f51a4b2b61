import re
import subprocess
import sys
from pathlib import Path

import pytest

from hero_py import Control, Game
from hero_py.content import ContentError, load_project, load_script, parse_setting, tuning_keys
from hero_py.content.schemas import schemas
from hero_py.kit.sound import Note
from hero_py.rules.atlas import Move
from hero_py.rules.cues import Cue
from hero_py.ruleset import cave_rules

DOCS = Path(__file__).parents[3] / "docs"
WELL = "format: 1\noutlines:\n  Well: {cave: [[[0, 0], [9, 0]]]}\n"


def edit(path, old, new):
    text, count = re.subn(old, new, path.read_text(), count=1)
    assert count
    path.write_text(text)


def test_the_shipped_sounds_keep_out_of_each_others_way():
    sounds = dict(zip(list(Cue)[1:], load_project().sounds, strict=True))
    tune, bass = (sum(note.frames for note in sounds[cue].notes) for cue in (Cue.TUNE, Cue.BASS))
    assert tune == bass
    assert len({sounds[cue].channel for cue in (Cue.ROTOR, Cue.LASER, Cue.BLAST)}) == 3


def test_loading_needs_no_heavy_library():
    code = "import sys, hero_py; hero_py.Game(); print({'numpy', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_settings_change_only_the_chosen_preset(project):
    content = project.content("Gentle", {"gravity": "1/2"})
    assert content.first_preset == 1
    assert [preset.tuning.gravity for preset in content.presets] == [256, 128, 92]
    assert project.presets["gentle"].gravity == 59


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("gravity", "NAME=VALUE"),
        ("gravty=1", "did you mean 'gravity'"),
        ("gravity=7.1", "from 0 to 7"),
        ("gravity=0.001", "would become 0"),
        ("gravity=0,5", "must be a number"),
        ("gravity=", "must be a number"),
        ("start_lives=1.5", "whole number"),
    ],
)
def test_bad_settings(shipped, setting, cause):
    with pytest.raises(ContentError, match=cause):
        shipped.content(None, dict([parse_setting(setting)]))


def test_every_fraction_is_spelt_so_that_it_reads_back():
    form = tuning_keys(cave_rules().tuning)["gravity"]
    assert form.spell(92) == "0.36"
    assert all(form.parse(form.spell(value), "gravity") == value for value in form.allowed)


def test_problems_of_all_files_come_together(folder):
    edit(folder / "one.yaml", "vx: 1", "vx: 8")
    edit(folder / "tuning.yaml", "thrust: 3", "thrust: 8")
    edit(folder / "game.yaml", r"\]", ", two.yaml]")
    with pytest.raises(ContentError) as caught:
        load_project(folder)
    assert [p.file.name for p in caught.value.problems] == ["game.yaml", "tuning.yaml", "one.yaml"]
    assert "one.yaml:10: vx must be from -7 to 7, not 8" in str(caught.value)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("game", "demo: 1", "demo: 2", "no level 2"),
        ("game", r"\]", ", ./one.yaml]", "would share solutions"),
        ("game", "one.yaml", "é" * 200, "there is no file"),
        ("tuning", "gentle:", "a/b:", "part of a file's name"),
        ("tuning", "default: normal", "default: clasic", "did you mean 'classic'"),
        ("sprites", r"\[5, 11\]", "[8, 11]", "half-size must be 5 to 7 by 5 to 15"),
        (
            "sprites",
            r"(flying:(?s:.*?)- )",
            r"\1[[[0, 0], [8, 0]]]\n      - ",
            "right edge is at 8",
        ),
        ("sprites", r"(bat:(?s:.*?)- )", r"\1[[[0, 0], [14, 0]]]\n      - ", "the limit is 13"),
        ("sprites", r"(logo:(?s:.*?)- )", r"\1[[[0, 0], [0, 78]]]\n      - ", "the limit is 77"),
        ("sprites", r"(stick:.*\s+advance:) \d+", r"\1 18", "a digit follows"),
        ("sprites", r"(dynamite:\s+half_size:).*", r"\1 [2, 12]", "no taller"),
        ("sprites", "advance: 32", "advance: 17", "is a tile"),
        ("sprites", "advance: 16", "advance: 17", "a dash and its gap"),
        ("sprites", r"  Z: .*", "", "font lacks 'z'"),
        ("sprites", r"  Z: .*", "  Z: [[[0, 0], [0.1, 0]]]", "steps of 1/16"),
        ("sounds", r"tone: \w+", "tone: H4", "a note such as"),
        ("sounds", r"tone: \w+", "tone: F0", "lowest note"),
    ],
)
def test_refusals(folder, problems, file, old, new, cause):
    edit(folder / f"{file}.yaml", old, new)
    (found,) = problems(load_project, folder)
    assert cause in found


def test_notes(folder):
    notes = "[{tone: A4}, {tone: bb3, frames: 2}, {noise: 3, volume: 4}, {}]"
    edit(folder / "sounds.yaml", r"(?s)  tune:.*?  bass:", "  bass:")
    edit(folder / "sounds.yaml", "sounds:", f"sounds:\n  tune: {{channel: 0, notes: {notes}}}")
    expected = Note(1, 213, 0, 15), Note(2, 402, 0, 15), Note(1, 0, 3, 4), Note(1, 0, 0, 0)
    assert load_project(folder).sounds[0].notes == expected


def test_shared_outlines(folder, problems):
    (folder / "outlines").mkdir()
    (folder / "outlines/a.yaml").write_text(WELL)
    rooms = "  b: {outline: well, mirror: true}\n  c: {cave: [[[0, 0], [9, 0]]]}\n"
    edit(folder / "one.yaml", r"\Z", rooms)
    project = load_project(folder)
    *_, shared, own = project.levels[0].level.rooms
    assert shared.outline == own.outline
    assert (shared.mirrored, own.mirrored) == (True, False)
    assert folder / "outlines/a.yaml" in project.files
    again = {folder / "outlines/b.yaml": WELL}
    assert problems(load_project, folder, again) == ["3: outline 'well' is also in a.yaml"]


def test_unsaved_text_stands_in_for_a_file(folder, example):
    texts = {folder / "one.yaml": example.replace("First", "Last")}
    assert load_project(folder, texts).levels[0].name == "Last descent"


def test_one_level_opens_while_another_is_broken(folder, example):
    (folder / "one.yaml").write_text("[")
    (folder / "drafts").mkdir()
    (folder / "drafts/one.yaml").write_text(example)
    project = load_project(folder, level=folder / "drafts/one.yaml")
    assert project.solution(1, "gentle") == folder / "drafts/solutions/one.gentle.yaml"


def test_solutions_become_demos_unless_broken(folder):
    project = load_project(folder)
    (folder / "solutions").mkdir()
    project.solution(1, "classic").write_text("format: 1\nlevel: 1\ninputs: [300 up]")
    project.solution(1, "gentle").write_text("[")
    classic, gentle, _ = load_project(folder).content().presets
    assert (classic.demo, gentle.demo) == ((Move(255, Control.UP), Move(45, Control.UP)), ())


def test_the_schemas_are_current():
    stored = {path.name: path.read_text() for path in (DOCS / "schemas").iterdir()}
    assert stored == schemas(), "run: python -m hero_py.content.schemas docs/schemas"


def test_the_manuals_examples(folder):
    game, level, outlines, script = re.findall(
        r"(?s)```yaml\n(.*?)```", (DOCS / "formats.md").read_text(encoding="utf-8")
    )
    texts = {"game.yaml": game, "descent.yaml": level, "outlines.yaml": outlines}
    project = load_project(folder, {folder / name: text for name, text in texts.items()})
    Game(project.content()).start(1)
    assert list(project.outlines) == ["well"]
    assert load_script("example.yaml", script).frames == 82


def test_a_project_read_again_follows_every_file_that_a_level_depends_on(small, rewrite):
    def cave():
        return load_project(small).level(1).rooms[1].cave

    (small / "outlines.yaml").write_text("format: 1\noutlines: {den: {cave: [[[0, 0], [9, 0]]]}}\n")
    rewrite(
        small / "trial.yaml", "cave: [[[-120, 0], [80, 0], [80, 70], [-120, 70]]]", "outline: den"
    )
    assert cave() == (((0, 0), (9, 0)),)
    assert load_project(small).level(1) is load_project(small).level(1)
    rewrite(small / "outlines.yaml", "9", "8")
    assert cave() == (((0, 0), (8, 0)),)
    rewrite(small / "trial.yaml", "name: Trial", "name: Trial?")
    sprites = (small / "sprites.yaml").read_text()
    lettered = re.sub(r'(?m)^  "\?":.*\n', "", sprites)
    (small / "sprites.yaml").write_text(lettered.replace("font:\n", 'font:\n  "?": []\n'))
    cave()
    (small / "sprites.yaml").write_text(lettered)
    with pytest.raises(ContentError, match="the font lacks"):
        cave()
