"""The rows of stones that the loader lays, and the title that stands in for a logo."""

import pytest

from hero_py import Game
from hero_py.content import load_project
from hero_py.content.caves.stones import points_of
from hero_tools.caves import space
from hero_tools.projects import create_project


def stone_points(room):
    side = -1 if room.mirrored else 1
    for row in room.outline.stones[: room.stone_rows]:
        yield from (
            (side * int(row.x + at.real), int(row.y + at.imag)) for at in points_of(row.shape)
        )


def test_no_stone_lies_where_the_player_can_go(shipped):
    """The checker finds open space in another way. It takes slanting lines as stairs."""
    for source in shipped.levels:
        reach = space.open_space(source.level)
        for index, room in enumerate(source.level.rooms):
            for x, y in stone_points(room):
                near = [(x, y + dy) for dy in (-4, 0, 4)]
                assert not any(reach.holds(index, *place) for place in near), (source.name, index)


def test_nearly_every_room_has_stones(shipped):
    rooms = [room for source in shipped.levels for room in source.level.rooms]
    assert sum(room.stone_rows > 0 for room in rooms) > 0.95 * len(rooms)


@pytest.mark.parametrize(
    ("start", "floor", "sides"), [(11, 120, {-1}), (-50, 120, {1}), (11, 60, set())]
)
def test_the_rock_is_on_the_side_that_the_player_cannot_reach(shipped, start, floor, sides):
    text = f"""
format: 1
name: Test
start: {{room: a, x: 0, y: {start}}}
rooms: {{a: {{cave: [[[-120, 0], [{floor}, 0]]]}}}}
"""
    [room] = shipped.with_level_file("test.yaml", text).level(1).level.rooms
    assert {y // abs(y) for _, y in stone_points(room) if y} == sides


@pytest.mark.parametrize("title", ["I", "My caves", "W" * 26])
def test_a_project_with_no_logo_shows_its_title(tmp_path, title):
    create_project(tmp_path, "empty")
    game = tmp_path / "game.yaml"
    game.write_text(game.read_text().replace("My caves", title))
    project = load_project(tmp_path)
    logo = [stroke for stroke in Game(project.content()).strokes() if stroke[4] == 0x7F]
    letters = [project.art.font[ord(letter) - ord(" ")] for letter in title.upper()]
    assert len(logo) == sum(len(path) - 1 for letter in letters for path in letter.paths)
    assert all(abs(stroke[0]) <= 120 for stroke in logo)
