"""The model: what edits do to the files."""

import codecs
import difflib

import pytest

from hero_py.content import SHIPPED, ContentError, load_project, load_script
from hero_py.content.caves import kinds_of
from hero_py.rules.atlas import Way
from hero_py.ruleset import cave_rules
from hero_tools.checker import check_level
from hero_tools.editor.model import figures as ops
from hero_tools.editor.model import references, sprite
from hero_tools.editor.model import workspace as workspaces
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.figures import Figure
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.recovery import Recovery
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.workspace import Conflict, Workspace
from hero_tools.errors import UsageError

SHARED = """\
format: 1
name: Twins
start: {room: porch, x: 0, y: 11}
rooms:
  porch: {outline: Box, mirror: yes, exits: {right: den}}
  den: {outline: box, exits: {left: porch}}
"""
BOX = "format: 1\noutlines:\n  box:\n    cave: [[[-100, 70], [-100, 0], [80, 0]]]\n"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.yaml")}


def nudge(sheet, handle=(0, 0), by=(0, 1)):
    sheet.store("Move", ops.moved(sheet.figures, frozenset([handle]), by, sheet.bounds))


def changed_lines(before, after):
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return [line for line in lines if line[0] in "+-"]


@pytest.fixture
def twins(small, room):
    (small / "trial.yaml").write_text(SHARED)
    (small / "outlines.yaml").write_text(BOX)
    return room


def test_every_shipped_room_and_frame_stores_as_it_is_written(copy, shipped):
    for source in shipped.levels:
        level = Level(copy, copy.folder / source.path.relative_to(SHIPPED))
        for name, built, written in zip(level.rooms, source.level.rooms, source.rooms, strict=True):
            room = Room(level, name)
            parts = written.cave, written.decor, built.walls, built.things
            assert len(room.figures) == sum(map(len, parts)) + (name == level.start_room)
            room.store("Nothing", room.figures)
    for name in sprite.names(copy):
        frame = sprite.Frame(copy, name)
        assert frame.sprite
        frame.store("Nothing", frame.figures)
    assert not copy.done


def test_edit_save_undo_and_save_leave_every_shipped_file_the_same(copy):
    campaign = Campaign(copy)
    for path in campaign.levels:
        room = Room(Level(copy, path), Level(copy, path).start_room)
        before = copy.text(path)
        nudge(room, (len(room.figures) - 1, 0))
        assert len(changed_lines(before, copy.text(path))) == 2
        nudge(Room(Level(copy, path), room.name), (0, 1))
    nudge(sprite.Frame(copy, "bat"))
    campaign.move(0, len(campaign.levels) - 1)
    campaign.add("Extra")
    copy.save()
    assert contents(copy.folder) != contents(SHIPPED)
    while copy.undo():
        pass
    copy.save()
    assert contents(copy.folder) == contents(SHIPPED)


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")],
)
def test_a_hand_written_file_keeps_its_encoding_endings_and_comments(small, room, bom, encoding):
    path = small / "trial.yaml"
    text = "# Été 🦇\n" + path.read_text().replace("y: 55, vx: 1}]", "Y: '055', vx: 1}]  # low")
    path.write_bytes(bom + text.replace("\n", "\r\n").encode(encoding))
    nudge(room(), (2, 0), (4, 0))
    room().workspace.save()
    wanted = text.replace("x: 0, Y", "x: 4, Y").replace("\n", "\r\n")
    assert path.read_bytes() == bom + wanted.encode(encoding)


def test_a_level_that_the_loader_faults_can_be_edited_and_loses_nothing(small, room, rewrite):
    odd = "[{kind: dragon, x: 9, y: 9}, {kind: bat, x: far}, {kind: bat, x: 500"
    rewrite(small / "trial.yaml", "[{kind: bat, x: 0", odd)
    before = (small / "trial.yaml").read_text()
    nudge(room(), (3, 0), (-400, 0))
    room().workspace.save()
    assert (small / "trial.yaml").read_text() == before.replace("500", "100")


def test_a_mirrored_room_edits_its_shared_outline_and_names_the_others(twins, small):
    before = twins()
    assert before.figures[0].points[0] == (100, 70)
    nudge(before, by=(4, 0))
    assert twins("den").figures[0].points[0] == (-104, 70)
    assert [location.name for location in twins().changed_with(before)] == ["den"]
    assert list(twins().workspace.unsaved) == [small / "outlines.yaml"]


def test_an_own_copy_looks_the_same_and_changes_alone(twins):
    figures = twins().figures
    twins().use_outline(None)
    assert twins().figures == figures and not twins("den").sharers()
    nudge(twins())
    assert twins("den").figures[0].points[0] == (-100, 70)


def test_mirroring_a_whole_room_leaves_its_shared_outline_alone(twins, small):
    twins().store("Mirror", ops.mirrored(twins().figures, frozenset()))
    assert twins().figures[0].points[0] == (-100, 70)
    assert list(twins().workspace.unsaved) == [small / "trial.yaml"]


@pytest.mark.parametrize("kind", kinds_of(cave_rules()).values(), ids=kinds_of(cave_rules()))
def test_a_mirrored_thing_travels_over_the_mirrored_ground(kind):
    def travel(figure):
        return [figure.points[0][0] + edge for edge in figure.thing().strays()[:2]]

    figure = Figure(kind.place, ((10, 0),), {"kind": kind.name}, kind)
    (turned,) = ops.mirrored((figure,), frozenset())
    assert travel(turned) == [-edge for edge in reversed(travel(figure))]


def test_rooms_are_added_renamed_and_removed_with_their_exits(workspace, room, small):
    def loaded():
        level = load_project(small, workspace.texts).level(1)
        return dict(zip(level.room_names, (each.exits for each in level.level.rooms), strict=True))

    references.put(workspace, room().location, references.Reference(small / "scan.png"))
    name = room().level.add_room("den", Way.DOWN)
    room().level.rename_room("porch", "On: top")
    assert loaded() == {
        "On: top": (255, 1, 255, 255),
        "den": (0, 255, 2, 255),
        name: (255,) * 3 + (1,),
    }
    assert references.find(workspace, room("on: top").location).image == small / "scan.png"
    with pytest.raises(UsageError, match="already"):
        room().level.rename_room(name, "DEN")
    room().level.remove_room("on: top")
    assert loaded() == {"den": (255, 255, 1, 255), name: (255, 255, 255, 0)}


def test_a_room_refuses_more_than_it_can_hold(room):
    bats = [Figure("enemies", ((x, 40),), {"kind": "bat"}) for x in (10, 20, 30)]
    with pytest.raises(UsageError, match="at most 3 enemies"):
        room().store("Add", (*room().figures, *bats))
    assert not room().workspace.done


def test_solutions_and_the_demo_follow_their_levels(copy, shipped):
    campaign, demo = Campaign(copy), shipped.level(shipped.demo_level).name
    campaign.move(0, 2)
    campaign.add("New")
    campaign.move(len(campaign.levels) - 1, 0)
    gone = campaign.levels[-1]
    campaign.remove([len(campaign.levels) - 1])
    copy.save()
    project = load_project(copy.folder)
    assert project.level(project.demo_level).name == demo and project.demos
    assert project.level(4).name == shipped.level(1).name
    assert all(check_level(project, number).solved for number in (2, 4))
    assert load_script(next(copy.folder.glob(f"solutions/{gone.stem}.*"))).level.resolve() == gone


def test_a_moved_level_takes_its_comment_along(small, workspace):
    game = "format: 1\ntitle: T\nlevels:\n  - a.yaml  # easy\n  - b.yaml  # hard\n"
    (small / "game.yaml").write_text(game)
    workspace.follow_disk()
    Campaign(workspace).move(1, 0)
    assert workspace.text(small / "game.yaml").endswith("b.yaml  # hard\n  - a.yaml  # easy\n")


def test_a_file_changed_elsewhere_is_reloaded_or_asked_about(small, workspace, room, rewrite):
    path = small / "trial.yaml"
    assert room().level.data["name"] == "Trial"
    rewrite(path, "Trial", "Theirs")
    assert workspace.follow_disk() == [path] and room().level.data["name"] == "Theirs"
    nudge(room())
    rewrite(path, "Theirs", "Again")
    assert workspace.follow_disk() == []
    with pytest.raises(Conflict):
        workspace.save()
    assert "Again" in path.read_text()
    mine = workspace.text(path)
    workspace.reload([path])
    assert not workspace.unsaved
    workspace.undo()
    assert workspace.text(path) == mine


def test_undoing_anothers_change_never_overwrites_it_unasked(small, workspace, room, rewrite):
    room().level.rename("Mine")
    workspace.save()
    rewrite(small / "trial.yaml", "Mine", "Theirs")
    workspace.follow_disk()
    workspace.undo()
    Recovery(workspace).write()
    recovery = Recovery(later := Workspace(small))
    recovery.restore(*recovery.others())
    for each in workspace, later:
        with pytest.raises(Conflict):
            each.save()
    workspace.redo()
    nudge(room())
    workspace.save()
    assert load_project(small).level(1).name == "Theirs"


@pytest.mark.parametrize("name", ["bat", "letter q"])
def test_a_sprite_or_letter_that_the_file_lacks_can_be_drawn(small, workspace, name):
    with workspace.editing("Remove") as draft:
        del draft[small / "sprites.yaml"]["font" if " " in name else "sprites"][name.split()[-1]]
    assert name in sprite.names(workspace)
    sprite.Frame(workspace, name).store("Draw", (Figure("frame", ((0, 0), (2, 2))),))
    assert sprite.Frame(workspace, name).sprite.frames[0].paths == (((0, 0), (2, 2)),)
    load_project(small, workspace.texts)


def test_a_room_that_is_an_alias_gets_its_own_copy(small, room, rewrite):
    rewrite(small / "trial.yaml", "  den:\n", "  den: &den  # twice\n")
    with (small / "trial.yaml").open("a") as file:
        file.write("  twin: *den\n")
    before = room("den")
    nudge(before)
    assert [location.name for location in room("den").changed_with(before)] == ["twin"]
    den, text = room("den").figures, before.workspace.text(small / "trial.yaml")
    nudge(room("twin"))
    assert room("den").figures == den != room("twin").figures
    assert before.workspace.text(small / "trial.yaml").startswith(text.removesuffix(" *den\n"))


def test_a_recovered_file_that_changed_meanwhile_is_asked_about(small, workspace, room, rewrite):
    nudge(room())
    Recovery(workspace).write()
    rewrite(small / "trial.yaml", "Trial", "Theirs")
    recovery = Recovery(later := Workspace(small))
    recovery.restore(*recovery.others())
    assert later.texts == workspace.texts and not recovery.others()
    with pytest.raises(Conflict):
        later.save()


def test_the_installed_project_is_never_written(small, workspace, room, monkeypatch):
    monkeypatch.setattr(workspaces, "SHIPPED", small)
    before = contents(small)
    nudge(room())
    with pytest.raises(ContentError, match="installed"):
        workspace.save()
    assert contents(small) == before


def test_removing_levels_deletes_nothing_but_the_projects_own_levels(small, tmp_path_factory):
    outside = tmp_path_factory.mktemp("elsewhere") / "theirs.yaml"
    outside.write_bytes((small / "trial.yaml").read_bytes())
    (small / "game.yaml").write_text(f"levels: [trial.yaml, {outside}, tuning.yaml]\n")
    Campaign(workspace := Workspace(small)).remove([1, 2], delete=True)
    workspace.save()
    assert outside.exists() and (small / "tuning.yaml").exists()
