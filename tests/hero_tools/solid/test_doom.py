"""Reading a WAD, seeing a map and walking it."""

import os
import random
import struct

import numpy as np
import pytest

from hero_py import Control
from hero_tools.errors import UsageError
from hero_tools.solid.renderer import render
from hero_tools.solid.wad import map_names, read_map
from hero_tools.solid.walk import EYE, Walk

FUZZ = int(os.environ.get("HERO_FUZZ", "1"))


def view(walk):
    return render(walk.scene, walk.camera)


def hold(walk, controls, frames=120):
    for _ in range(frames):
        walk.step(controls)
    return walk.camera


def levels(strokes):
    """The heights on the screen of the level strokes."""
    return sorted(y for _, y, _, other, _ in strokes.tolist() if abs(y - other) < 1e-6)


class TestPicture:
    def test_two_rooms_of_one_height_are_one_box(self, wad, rooms):
        assert len(view(Walk(read_map(wad(E1M1=rooms()))))) == 8

    def test_a_step_hides_the_floor_beyond_it_only_if_it_is_above_the_eye(self, wad, rooms):
        low, high = (view(Walk(read_map(wad(E1M1=rooms(floor=z))))) for z in (16, 64))
        assert levels(low) == pytest.approx([-41, -25, -25 / 3, 87 / 3])
        assert levels(high) == pytest.approx([-41, 23, 87 / 3])

    def test_a_lintel_hides_the_ceiling_beyond_it_unless_both_are_sky(self, wad, rooms):
        indoors, outdoors = (
            view(Walk(read_map(wad(E1M1=rooms(ceiling=72, sky=flat)))))
            for flat in (b"FLAT", b"F_SKY1")
        )
        assert levels(indoors) == pytest.approx([-41 / 3, 31 / 3, 31, 87])
        assert levels(outdoors) == pytest.approx([-41 / 3, 31 / 3])

    def test_a_shut_sector_is_a_plain_wall(self, wad, rooms):
        assert levels(view(Walk(read_map(wad(E1M1=rooms(64, 64)))))) == pytest.approx([-41, 87])


class TestWalking:
    @pytest.mark.parametrize(
        ("far_room", "stop", "floor"),
        [
            ({}, 496, 0),
            ({"hexen": True}, 496, 0),
            ({"floor": 24}, 496, 24),
            ({"floor": -200}, 496, -200),
            ({"floor": 25}, 240, 0),
            ({"ceiling": 55}, 240, 0),
            ({"flags": 5}, 240, 0),
            ({"ceiling": 0}, 240, 0),
            ({"ceiling": 0, "action": 1}, 496, 0),
            ({"ceiling": 0, "action": 12, "hexen": True}, 496, 0),
        ],
    )
    def test_what_stops_him(self, wad, rooms, far_room, stop, floor):
        camera = hold(Walk(read_map(wad(E1M1=rooms(**far_room)))), Control.UP)
        assert camera[:3] == pytest.approx((stop, 128, floor + EYE), abs=0.2)

    def test_he_flies_onto_a_ledge(self, wad, rooms):
        walk = Walk(read_map(wad(E1M1=rooms(floor=60))))
        assert hold(walk, Control.UP | Control.LASER).z == 128 - 56 + EYE
        assert hold(walk, 0)[:3] == pytest.approx((496, 128, 60 + EYE), abs=0.2)

    def test_he_slides_along_a_wall_into_the_corner(self, wad, rooms):
        walk = Walk(read_map(wad(E1M1=rooms())))
        hold(walk, Control.LEFT, 15)
        assert hold(walk, Control.UP)[:2] == pytest.approx((496, 240), abs=1)


class TestRefusals:
    def refusal(self, path, name=None):
        with pytest.raises(UsageError) as caught:
            read_map(path, name)
        assert str(caught.value).startswith(f"{path}: ")
        return str(caught.value)

    def test_a_map_is_found_in_any_case_and_the_first_is_the_default(self, wad, rooms):
        path = wad(MAP07=rooms(), MAP02=rooms())
        assert (read_map(path).name, read_map(path, "map02").name) == ("MAP07", "MAP02")
        assert self.refusal(path, "e1m1").endswith("no map E1M1\nIts maps: MAP07, MAP02")

    def test_no_maps(self, wad):
        assert "holds no maps" in self.refusal(wad())

    def test_a_file_cut_anywhere(self, wad, rooms):
        path = wad(MAP01=rooms(), MAP02=rooms())
        whole = path.read_bytes()
        for size in range(4, len(whole), 7):
            path.write_bytes(whole[:size])
            assert "cut short" in self.refusal(path)
        assert self.refusal(path).endswith("Its maps: MAP01, MAP02")

    def test_not_a_wad(self, tmp_path):
        for text in "", "PK, a zip file":
            (tmp_path / "a.wad").write_text(text)
            assert "not a WAD" in self.refusal(tmp_path / "a.wad")

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            ({"NODES": b"XNOD" + bytes(24)}, "ZDoom's extended nodes"),
            ({"NODES": b"ZNOD", "SEGS": b"", "SSECTORS": b""}, "ZDoom's extended nodes"),
            ({"NODES": b"", "SEGS": b"", "SSECTORS": b"XGL3"}, "GL nodes"),
            ({"NODES": b"xNd4\0\0\0\0"}, "DeePBSP"),
            ({"NODES": b"", "SEGS": b"", "SSECTORS": b""}, "no nodes"),
            ({"NODES": struct.pack("<4h16xHH", 0, 0, 1, 1, 0, 0x8000)}, "do not fit"),
            ({"VERTEXES": bytes(8)}, "LINEDEFS names vertex 5 of 2"),
            ({"SECTORS": bytes(27)}, "middle of a record"),
            ({"THINGS": b""}, "no start"),
        ],
    )
    def test_a_map_that_we_cannot_read(self, wad, rooms, change, cause):
        message = self.refusal(wad(MAP01=rooms() | change, MAP02=rooms()))
        assert cause in message
        assert message.endswith("Its maps: MAP01, MAP02")

    def test_udmf(self, wad):
        assert "UDMF" in self.refusal(wad(MAP01={"TEXTMAP": b"namespace", "ENDMAP": b""}))

    def test_a_damaged_file_is_refused_or_walked(self, wad, rooms):
        path = wad(MAP01=rooms(floor=8))
        whole, dice, walked = path.read_bytes(), random.Random(8), 0
        for _ in range(200 * FUZZ):
            damaged = bytearray(whole)
            for _ in range(dice.randrange(1, 4)):
                damaged[dice.randrange(len(whole))] = dice.choice([0, 1, 2, 128, 255])
            path.write_bytes(damaged)
            try:
                walk = Walk(read_map(path))
            except UsageError:
                continue
            hold(walk, Control.UP, 5)
            assert np.isfinite(view(walk)).all()
            walked += 1
        assert 0 < walked < 200 * FUZZ


class TestFreedoom:
    @pytest.mark.parametrize(("name", "count"), [("freedoom1.wad", 36), ("freedoom2.wad", 32)])
    def test_every_map_opens_and_renders_from_its_start(self, freedoom, name, count):
        names = map_names(freedoom / name)
        assert len(names) == count
        for each in names:
            strokes = view(Walk(read_map(freedoom / name, each)))
            assert len(strokes) >= 5, each
            assert abs(strokes[:, :4]).max() < 127.01, each

    @pytest.mark.parametrize("name", ["E1M1", "E2M1"])
    def test_he_never_passes_a_wall_and_sees_what_a_ray_does(self, freedoom, name):
        walk, dice = Walk(read_map(freedoom / "freedoom1.wad", name)), random.Random(3)
        rays = Rays(walk)
        wrong = visible = gone = 0
        for leg in range(60 * FUZZ):
            controls = Control.UP | dice.choice([0, 0, 1, 2]) | dice.choice([0, 16, 32, 64, 128])
            for _ in range(20):
                before = walk.camera
                walk.step(controls)
                step = complex(*walk.camera[:2]) - complex(*before[:2])
                gone += abs(step)
                assert not (rays.crossings(before, np.array([step]))[1] & rays.solid).any()
            # Squeezed into a corner, he has hidden corners exactly in line with his own.
            if leg % 8 == 0 and len(view(walk)) > 10:
                errors, length = rays.compare(view(walk))
                wrong, visible = wrong + errors, visible + length
        assert gone > 2000
        assert wrong < 0.01 * visible


class Rays:
    """What can be seen of a map's edges, by following rays across its lines."""

    def __init__(self, walk):
        self.walk, doom = walk, walk.map
        self.starts = np.array([complex(*line.start) for line in doom.lines])
        self.spans = np.array([complex(*line.end) for line in doom.lines]) - self.starts
        both = [[doom.sectors[n] for n in line.sectors] for line in doom.lines]
        self.solid = np.array([len(pair) == 1 for pair in both])
        self.floors = np.array([max(each.floor for each in pair) for pair in both])
        self.ceilings = np.array(
            [1e9 if all(s.sky for s in pair) else min(s.ceiling for s in pair) for pair in both]
        )
        nodes = [walk.scene.root]
        for node in nodes:
            nodes += filter(None, (node.front, node.back))
        rows = np.concatenate([node.pieces for node in nodes]).reshape(-1, 10)
        self.edges = np.unique(rows[:, 1:9], axis=0).reshape(-1, 2, 4)[..., :3]

    def crossings(self, eye, ways):
        offsets = self.starts - complex(*eye[:2])
        with np.errstate(all="ignore"):
            turn = (ways[:, None].conj() * self.spans).imag
            share = (offsets.conj() * self.spans).imag / turn
            along = (offsets.conj() * ways[:, None]).imag / turn
        return share, (share > 0) & (share < 1 - 1e-7) & (along >= 0) & (along <= 1)

    def compare(self, strokes):
        """Lengths on screen: visible but not near a stroke, plus drawn but hidden; and visible."""
        eye = self.walk.camera
        marks = np.linspace(self.edges[:, 0], self.edges[:, 1], 4) - eye[:3]
        turned = marks @ np.transpose(eye.axes())
        spots = 128 * (turned[..., 0] + 1j * turned[..., 1]) / np.maximum(turned[..., 2], 1e-3)
        inside = np.maximum(abs(spots.real), abs(spots.imag)) < 127
        kept = inside[1:] & inside[:-1]
        points = (marks[1:] + marks[:-1])[kept] / 2
        lengths = abs(spots[1:] - spots[:-1])[kept]
        middles = (turned[1:] + turned[:-1])[kept]
        spots = 128 * (middles[:, 0] + 1j * middles[:, 1]) / middles[:, 2]
        seen = np.concatenate([self.clear(eye, part) for part in np.array_split(points, 20)])
        for index in np.flatnonzero(seen):
            x, y, z = points[index] * 0.9999 + eye[:3]
            sector = self.walk.sector(x, y)
            seen[index] = sector.floor <= z and (sector.sky or z <= sector.ceiling)
        start, end = strokes[:, :2] @ (1, 1j), strokes[:, 2:4] @ (1, 1j)
        along = ((spots[:, None] - start) / (end - start)).real.clip(0, 1)
        gaps = abs(spots[:, None] - start - along * (end - start)).min(axis=1, initial=9)
        missed = lengths[seen & (gaps > 1.5)].sum()
        excused = abs(spots[gaps < 1e-6, None] - spots[seen]).min(axis=1, initial=9) < 1.5
        return missed + lengths[gaps < 1e-6][~excused].sum(), lengths[seen].sum()

    def clear(self, eye, points):
        share, crossed = self.crossings(eye, points[:, :2] @ (1, 1j))
        z = eye.z + np.where(crossed, share, 0) * points[:, 2:]
        return ~(crossed & (self.solid | (z < self.floors) | (z > self.ceilings))).any(axis=1)
