"""Lockstep cannot see a fault that both sides share. So every test here works its values out from
the written rules, and runs once in Python and once on the cartridge."""

import pytest
import yaml

from hero_py.content import load_script
from hero_tools.playback import Playback
from hero_tools.trace import rows

FLOOR = [[[-120, 0], [120, 0]]]


class Run:
    """The frames of one script. `run[n]` is the row after frame n, from 1."""

    def __init__(self, playback, side):
        machine = playback.machine(side, strict=True)
        self.rows, self.pictures, self.sounds = [], [None], [None]
        for row in rows(playback, machine):
            self.rows.append(row)
            self.pictures.append([tuple(map(float, stroke)) for stroke in machine.strokes()])
            self.sounds.append(machine.sound)

    def __getitem__(self, frame):
        return self.rows[frame - 1 if frame > 0 else frame]

    def column(self, key):
        return [row[key] for row in self.rows]

    def first(self, key, value):
        """The first frame on which a key has a value, or None."""
        return next((row["frame"] for row in self.rows if row[key] == value), None)

    def shows_floor(self, frame, intensity):
        """The beam may draw so long a line in two parts."""
        return bool({(-120, 0, 120, 0), (0, 0, 120, 0)} & set(self.strokes(frame, intensity)))

    def strokes(self, frame, intensity):
        """The strokes of one intensity within the room, to the nearest unit."""
        return [
            tuple(round(value) for value in stroke[:4])
            for stroke in self.pictures[frame]
            if stroke[4] == intensity and abs(stroke[1]) < 104
        ]


@pytest.fixture(params=["python", "rom"])
def side(request):
    return request.param


@pytest.fixture
def script(side, shipped, tmp_path):
    """Run a script, given as its inputs and other keys."""

    def run(inputs, **keys):
        path = tmp_path / "script.yaml"
        path.write_text(yaml.safe_dump({"format": 1, "inputs": inputs.split(", "), **keys}))
        return Run(Playback(shipped, load_script(path)), side)

    return run


@pytest.fixture
def play(script, tmp_path):
    """Play inputs in a level whose first room, `a`, has the given keys and by default a floor."""

    def run(inputs, start=(0, 11), tuning=None, state=None, rooms=None, preset="classic", **room):
        level = {
            "format": 1,
            "name": "Test",
            "start": {"room": "a", "x": start[0], "y": start[1]},
            "rooms": {"a": {"cave": FLOOR, **room}, **(rooms or {})},
        }
        (tmp_path / "level.yaml").write_text(yaml.safe_dump(level, sort_keys=False))
        extra = {"state": state} if state else {}
        return script(inputs, level="level.yaml", preset=preset, set=tuning or {}, **extra)

    return run
