"""A level as a scene, and the flight through it."""

import math
import random

import pytest

from hero_py import Control
from hero_py.content import load_project
from hero_tools.solid.flight import Flight
from hero_tools.solid.renderer import Camera, render
from hero_tools.solid.viewer import Viewer

TUBE = "cave: [[[-120, -30], [120, -30]], [[-120, 30], [120, 30]]]"
SHAFT = "cave: [[[-30, -100], [-30, 100]], [[30, -100], [30, 100]]]"
RISE, SINK = Control.LASER, Control.DYNAMITE


@pytest.fixture(scope="module")
def project():
    return load_project()


@pytest.fixture
def fly(project, tmp_path):
    def start(**rooms):
        text = "format: 1\nname: Test\nstart: {room: a, x: 0, y: 0}\nrooms:\n"
        text += "".join(f"  {name}: {{{room}}}\n" for name, room in rooms.items())
        return Flight(project.with_level_file(tmp_path / "level.yaml", text), 1)

    return start


def hold(flight, controls, frames):
    """The rooms that it passes through."""
    rooms = [flight.where]
    for _ in range(frames):
        flight.step(controls)
        rooms += [flight.where] * (flight.where != rooms[-1])
    return rooms


def go_in_and_face_right(flight):
    hold(flight, Control.UP, 95)
    hold(flight, Control.RIGHT, 38)
    hold(flight, 0, 20)
    assert abs(flight.camera.y) < 20 and abs(flight.camera.heading) < 0.05


def test_rooms_join_without_a_seam_and_dead_ends_are_walled(fly):
    flight = fly(a=TUBE + ", exits: {right: b}", b=TUBE + ", exits: {left: a}")
    strokes = render(flight.scene, Camera(60, 0, 0))
    assert len(strokes) == 8
    assert abs(strokes[-4:, :4]).max(axis=0)[:2] == pytest.approx([128 * 36 / 300, 128 * 30 / 300])


def test_a_mirrored_room_is_mirrored(fly):
    cave = "cave: [[[-100, -40], [60, -40], [60, 40], [-100, 40], [-100, -40]]]"
    for mirror, far in ("false", 60), ("true", 100):
        strokes = render(fly(a=f"{cave}, mirror: {mirror}").scene, Camera(20, 0, 20))
        assert abs(strokes[:, [0, 2]]).min() == pytest.approx(128 * 36 / (far - 20))


def test_a_wall_hides_what_is_behind_it(fly):
    walled = TUBE + ", walls: [{left: 40, right: 50, bottom: -30, top: 30}]"
    bat = ", enemies: [{kind: bat, x: 90, y: 0}]"
    counts = [
        len(render(fly(a=room).scene, Camera(10, 0, 0)))
        for room in (TUBE, TUBE + bat, walled, walled + bat)
    ]
    assert counts[1] > counts[0] + 4
    assert counts[3] == counts[2]


def test_the_flight_passes_exits_and_is_stopped_by_rock(fly):
    flight = fly(a=TUBE + ", exits: {right: b}", b=TUBE + ", exits: {left: a}")
    scene = flight.scene
    go_in_and_face_right(flight)
    assert hold(flight, Control.UP | SINK, 250) == ["a", "b"]
    assert (flight.camera.x, flight.camera.z) == pytest.approx((355, -19), abs=2)
    assert flight.scene is scene


def test_rock_cannot_be_entered_from_the_front(fly):
    flight = fly(a=TUBE)
    hold(flight, RISE, 30)
    hold(flight, Control.UP, 200)
    assert flight.camera.y < -36


def test_exits_that_fit_no_grid_lead_where_they_do_in_the_game(fly):
    ring = {here: f"{TUBE}, exits: {{right: {to}}}" for here, to in ("ab", "bc", "ca")}
    flight = fly(**ring)
    go_in_and_face_right(flight)
    assert hold(flight, Control.UP, 560) == list("abcabc")

    flight = fly(a=SHAFT + ", exits: {down: a, up: b}", b=SHAFT + ", exits: {up: b}")
    go_in_and_face_right(flight)
    assert hold(flight, SINK, 400) == ["a"]
    assert hold(flight, RISE, 400) == ["a", "b"]
    assert len(render(flight.scene, flight.camera._replace(pitch=math.pi / 2))) == 8


def test_every_shipped_level_can_be_flown(project):
    dice = random.Random(1)
    for number in range(1, len(project.levels) + 1):
        flight = Flight(project, number)
        assert len(render(flight.scene, flight.camera)) > 20
        hold(flight, Control.UP, 90)
        for _ in range(10):
            hold(flight, dice.randrange(256), 20)
            assert abs(render(flight.scene, flight.camera)[:, :4]).max(initial=0) < 127.01


def test_flying_in_and_turning_never_leaves_the_screen_blank(project):
    viewer, barest = Viewer(Flight(project, len(project.levels))), 100
    viewer.advance(Control.UP, 100)
    for _ in range(40):
        strokes = viewer.advance(Control.LEFT, 4)
        barest = min(barest, viewer.visible)
        assert len(strokes) >= 8 and abs(strokes[:, :4]).max() < 127.01
    assert barest < 8
