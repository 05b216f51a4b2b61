"""The renderer, against an exact ray test that shares no code with it."""

import itertools
import math
import os

import numpy as np
import pytest

from hero_tools.solid import renderer, sight
from hero_tools.solid.partition import build
from hero_tools.solid.renderer import Camera, render

SEEDS = range(30 * int(os.environ.get("HERO_FUZZ", "1")))
AHEAD = Camera(0, 0, 0)
SIDES = (0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5)


def box(centre, half, turn=None):
    corners = np.array(list(itertools.product((-1, 1), repeat=3))) * half
    corners = corners @ (np.eye(3) if turn is None else turn) + centre
    return [[tuple(corners[n].tolist()) for n in side] for side in SIDES]


def panel(x, left, right, bottom, top):
    return [(x, left, bottom), (x, right, bottom), (x, right, top), (x, left, top)]


def random_scene(seed):
    """Boxes and triangles that cut through one another, and a camera that is often among them."""
    random = np.random.default_rng(seed)
    faces = []
    for _ in range(random.integers(3, 14)):
        turn = np.linalg.qr(random.normal(size=(3, 3)))[0] if seed % 3 else None
        faces += box(random.uniform(-60, 60, 3), random.uniform(5, 25, 3), turn)
    for _ in range(random.integers(6)):
        corners = random.uniform(-60, 60, 3) + random.uniform(-50, 50, (3, 3))
        faces.append([tuple(corner) for corner in corners.tolist()])
    heading, pitch = random.uniform(0, math.tau), random.uniform(-1, 1)
    ahead = np.array(Camera(0, 0, 0, heading, pitch).axes()[2])
    return faces, Camera(*(-ahead * random.uniform(30, 160)).tolist(), heading, pitch)


def samples(faces, camera):
    """Points in view on every edge, as the eye has them, and the length on screen of each."""
    edges = {frozenset(pair) for face in faces for pair in itertools.pairwise([*face, face[0]])}
    ends = (np.array([sorted(edge) for edge in edges]) - camera[:3]) @ np.transpose(camera.axes())
    shares = np.linspace(0, 1, 301)[:, None, None]
    marks = ends[:, 0] * (1 - shares) + ends[:, 1] * shares
    seen = (abs(marks[..., :2]).max(axis=-1) * 128 < 127 * marks[..., 2]) & (marks[..., 2] > 0.25)
    seen = seen[1:] & seen[:-1]
    first, second = marks[1:][seen], marks[:-1][seen]
    return (first + second) / 2, np.hypot(*(projected(first) - projected(second)).T)


def projected(points):
    return 128 * points[:, :2] / points[:, 2:]


def unobstructed(points, faces, camera):
    clear, (x, y, z) = np.ones(len(points), bool), points.T.copy()
    for face in faces:
        corners = (np.array(face) - camera[:3]) @ np.transpose(camera.axes())
        fans = np.cross(corners, np.roll(corners, -1, axis=0))
        turns = np.array([a * x + b * y + c * z for a, b, c in fans])
        share = corners[0] @ fans.sum(axis=0) / turns.sum(axis=0)
        inside = (turns > 0).all(axis=0) | (turns < 0).all(axis=0)
        clear &= ~(inside & (share * z > 0.25) & (share < 1 - 1e-7))
    return clear


def drawn(spots, strokes):
    shown, (x, y) = np.zeros(len(spots), bool), spots.T.copy()
    for x0, y0, x1, y1, _ in strokes:
        beside = ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / math.hypot(x1 - x0, y1 - y0)
        shown |= (abs(beside) < 1e-5) & ((x - x0) * (x - x1) + (y - y0) * (y - y1) <= 0)
    return shown


def agreement(seed):
    """The length on which the two agree, all the length in view, and that which is drawn."""
    faces, camera = random_scene(seed)
    strokes = render(build(faces), camera)
    points, lengths = samples(faces, camera)
    shown = drawn(projected(points), strokes)
    sampled = lengths[shown].sum() + 2 * lengths.max()  # a sample across the rim is left out
    assert sampled > 0.97 * total(strokes), "strokes lie on no edge, or lie twice"
    agreed = shown == unobstructed(points, faces, camera)
    return lengths[agreed].sum(), lengths.sum(), lengths[shown].sum()


def total(strokes):
    return np.hypot(*(strokes[:, 2:4] - strokes[:, :2]).T).sum()


def test_agrees_with_an_exact_ray_test():
    agreed, whole, shown = np.transpose([agreement(seed) for seed in SEEDS])
    assert 0.2 < shown.sum() / whole.sum() < 0.8
    assert agreed.sum() / whole.sum() >= 0.99
    assert (
        agreed / whole
    ).min() >= 0.95  # two long edges within a pixel cost one scene a few in 100


@pytest.mark.parametrize("seed", range(20))
def test_a_box_behind_a_box_shows_nothing_through(seed):
    random = np.random.default_rng(seed)
    turn = np.linalg.qr(random.normal(size=(3, 3)))[0]
    near = box((60, 0, 0), random.uniform(15, 25, 3), turn)
    far = box((140, 0, 0), random.uniform(5, 18, 3), turn.T)
    alone, both = render(build(near), AHEAD), render(build(far + near), AHEAD)
    assert len(render(build(far), AHEAD)) >= 4
    assert len(both) == len(alone)
    assert total(both) == pytest.approx(total(alone), abs=3)


def test_a_box_shows_the_edges_that_face_the_eye():
    counts = [len(render(build(box((80, y, z), (10, 10, 10))), AHEAD)) for y, z in
              ((0, 0), (30, 0), (30, 30))]  # fmt: skip
    assert counts == [4, 7, 9]


def test_edges_between_coplanar_faces_are_not_drawn():
    tiles = [panel(128, -40, 0, -40, 40), panel(128, 0, 40, -40, 10)]
    tiles += [
        [(128, 0, 10), (128, 40, 10), (128, 40, 40)],
        [(128, 0, 10), (128, 0, 40), (128, 40, 40)],
    ]
    strokes = render(build(tiles), AHEAD)
    assert len(strokes) == 4
    assert abs(strokes[:, :4]) == pytest.approx(40)


def test_an_edge_that_the_tree_cuts_stays_one_stroke():
    fins = [[(150, y, -9), (190, y, -9), (190, y, 9), (150, y, 9)] for y in range(-50, 51, 10)]
    strokes = render(build([*fins, panel(100, -80, 80, 20, 40)]), AHEAD)
    assert len(strokes[strokes[:, 1] > 20]) == 4


def test_an_edge_is_broken_where_a_face_hides_it():
    post = panel(64, -10, 10, -50, 50)
    strokes = render(build([post], [((128, 90, 5, 0), (128, -90, 5, 0), 100)]), AHEAD)
    ends = np.sort(strokes[abs(strokes[:, 1] - 5) < 1e-6][:, [0, 2]], axis=None)
    assert ends == pytest.approx([-90, -20, 20, 90], abs=1)


def test_a_face_that_passes_the_eye_is_clipped_and_still_hides():
    floor = [(-500, -40, -10), (100, -40, -10), (100, 40, -10), (-500, 40, -10)]
    strokes = render(build([floor, *box((50, 0, -25), (5, 5, 5))]), AHEAD)
    assert len(strokes) == 3
    assert abs(strokes[:, :4]).max() == pytest.approx(127)
    assert strokes[:, [1, 3]].max() == pytest.approx(-12.8)


def test_nothing_behind_the_eye_shows():
    assert render(build(box((-50, 0, 0), (10, 10, 10))), AHEAD).shape == (0, 5)
    assert render(build([]), AHEAD).shape == (0, 5)


def test_near_lines_come_first_and_are_brighter():
    strokes = render(build([panel(400, -99, -9, -9, 9), panel(50, 9, 19, -9, 9)]), AHEAD)
    assert (strokes[:4, 0] < 0).all() and (strokes[4:, 0] > 0).all()
    assert strokes[:4, 4].min() > strokes[4:, 4].max() > 0


def test_a_figure_turns_to_face_the_eye():
    scene = build([], [((0, 0, 0, -8), (0, 0, 0, 8), 100)])
    for heading in 0, 1, 2, 4:
        camera = Camera(-64 * math.cos(heading), -64 * math.sin(heading), 0, heading)
        assert render(scene, camera)[0, :4] == pytest.approx([-16, 0, 16, 0], abs=1e-6)


@pytest.mark.skipif(not renderer.COMPILED, reason="the renderer has not been compiled")
@pytest.mark.parametrize("seed", range(3))
def test_the_interpreted_renderer_draws_the_same(seed, monkeypatch):
    faces, camera = random_scene(seed)
    scene = build(faces)
    compiled = render(scene, camera)
    monkeypatch.setattr(renderer, "Sight", sight.Sight)
    assert render(scene, camera) == pytest.approx(compiled)
