"""Cutting, joining, digging, scaling and importing, in the model."""

import random

import pytest

from hero_py.content import ContentError, load_project
from hero_py.content.caves import kinds_of
from hero_py.content.sprites import Box
from hero_py.rules.atlas import Way
from hero_py.ruleset import cave_rules
from hero_tools.checker import check_level
from hero_tools.editor.model import fitting, polylines, svg
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.figures import Figure, all_points
from hero_tools.editor.model.level import Level
from hero_tools.editor.model.room import Room
from hero_tools.editor.model.travel import movable_ends, travel, with_end
from hero_tools.errors import UsageError

KINDS = kinds_of(cave_rules())
LINE = (Figure("cave", ((0, 0), (10, 0), (10, 10), (0, 10))),)
LOOP = (Figure("cave", (*LINE[0].points, (0, 0))),)


def segments(figures):
    return {frozenset(pair) for f in figures for pair in zip(f.points, f.points[1:], strict=False)}


@pytest.mark.parametrize(("figures", "at"), [(LINE, 1), (LINE, 2), (LOOP, 0), (LOOP, 3)])
def test_a_cut_gives_two_lines_that_join_again(figures, at):
    parted = polylines.cut(figures, (0, at))
    assert len(parted) == 2 and parted[1].points[0] in parted[0].points
    again = polylines.joined(parted, all_points(parted, [0, 1]))
    assert len(again) == 1 and segments(again) == segments(parted) == segments(figures)


def test_a_deleted_segment_opens_a_loop_and_parts_a_line():
    for figures, count in (LOOP, 1), (LINE, 2):
        left = polylines.without_segment(figures, (0, 1))
        assert len(left) == count
        assert segments(figures) - segments(left) == {frozenset([(10, 0), (10, 10)])}
    assert polylines.joined(LINE, all_points(LINE, [0])) == LOOP


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_dragged_end_of_a_travel_goes_there_and_the_other_stays(kind):
    def ends(figure):
        return [figure.points[0][side // 2] + edge for side, edge in enumerate(travel(figure))]

    figure = Figure(kind.place, ((0, 0),), {"kind": kind.name}, kind)
    assert movable_ends(figure) or kind.name not in ("spider", "snake", "lava", "raft", "gate")
    for side in movable_ends(figure):
        wanted = ends(figure)
        wanted[side] += 16 if side % 2 else -16
        assert ends(with_end(figure, side, wanted[side])) == wanted


def test_a_snake_dragged_past_its_hole_turns_round():
    snake = with_end(Figure("enemies", ((8, 0),), {"kind": "snake"}, KINDS["snake"]), 1, -12)
    assert (snake.points, snake.values()["reach"]) == (((8, 0),), -20)


def test_a_passage_to_a_new_room_passes_the_checker_and_is_one_step(copy, effort):
    def sound(path):
        project = load_project(copy.folder, copy.texts, path)
        causes = [each.cause for each in check_level(project, 1).problems if each.file == path]
        return not [cause for cause in causes if "reached" in cause or "leads into rock" in cause]

    sides = [
        (path, name, way)
        for path in Campaign(copy).levels
        for name in Level(copy, path).rooms
        for way in Way
        if fitting.is_sealed(Room(Level(copy, path), name), way)
    ]
    tried, dug = random.Random(1).sample(sides, min(8 * effort, len(sides))), 0
    for path, name, way in tried:
        try:
            with copy.combining("Add room", None):
                Level(copy, path).add_room(name, way)
                fitting.open_way(Room(Level(copy, path), name), way)
        except UsageError:
            assert not copy.unsaved
            continue
        assert list(copy.unsaved) == [path] and sound(path), (path.name, name, way)
        assert copy.undo() and not copy.unsaved
        dug += 1
    assert dug > 0.7 * len(tried)


def test_outlines_that_fit_come_first_and_a_cave_can_be_shared(copy):
    level = Level(copy, Campaign(copy).levels[-1])
    room = next(room for name in level.rooms if (room := Room(level, name)).outline)
    fits = {(each.name, each.misfits) for each in fitting.candidates(room)}
    assert (room.outline, 0) in fits and fitting.candidates(room)[0].misfits == 0
    assert fitting.candidates(room)[-1].misfits
    room.use_outline(None)
    room.reread().share("My cave")
    assert room.reread().outline == "my cave" and room.reread().figures == room.figures
    assert "my cave" in load_project(copy.folder, copy.texts).outlines


def drawing(tmp_path, body, box='viewBox="0 0 100 100" width="5cm" height="5cm"'):
    path = tmp_path / "art.svg"
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{body}</svg>')
    return svg.Drawing(path)


def test_svg_curves_become_the_chosen_count_of_strokes_through_their_transforms(tmp_path):
    body = '<g transform="translate(50 50)"><circle r="20"/><path d="M0 0H10V10Z"/></g>'
    circle, triangle = svg.sized(drawing(tmp_path, body).polylines(3), 20, (0, 0), 1 / 16)
    assert len(circle.points) == 13
    assert [abs(complex(*point)) for point in circle.points] == pytest.approx([10] * 13, abs=0.1)
    assert triangle.points == ((0, 0), (5, 0), (5, -5), (0, 0))


def test_an_exported_svg_comes_back_the_same(tmp_path):
    lines = [((-3.0625, 2), (4, 7.5), (0, -1)), ((1, 1), (2, 2))]
    (path := tmp_path / "out.svg").write_text(svg.to_svg(lines, Box(-5, 5, -2, 9)))
    back = svg.sized(svg.Drawing(path).polylines(3), None, (0, 0), 1 / 16)
    assert [figure.points for figure in back] == lines


@pytest.mark.parametrize(
    "body", ["<text>Hi</text>", "<g>", '<path d="M0 0L"/>', '<g id="a"><use href="#a"/></g>']
)
def test_a_bad_svg_is_refused_by_name(tmp_path, body):
    with pytest.raises(ContentError, match=r"art\.svg"):
        drawing(tmp_path, body)


def test_only_what_an_svg_file_shows_is_imported(tmp_path):
    (path := tmp_path / "icon.svg").write_text(
        """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">
        <path d="M0 0h24v24H0z" fill="none"/>
        <symbol id="used"><path d="M0 0h5"/></symbol>
        <symbol id="unused"><path d="M0 0h6"/></symbol>
        <g><mask><path d="M0 0h7"/></mask><marker><path d="M0 0h8"/></marker></g>
        <g style="display:none"><path d="M0 0h9"/></g>
        <use xlink:href="#used" y="2"/>
        <path d="M1 1h3" fill="none" stroke="red"/>
        </svg>"""
    )
    lines = [figure.points for figure in svg.Drawing(path).polylines(1)]
    assert lines == [((0, -2), (5, -2)), ((1, -1), (4, -1))]
