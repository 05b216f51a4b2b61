import json
import os
import random
import sys
from typing import NamedTuple

import pytest

from hero_py.content import SHIPPED, load_project
from hero_tools.cli import main

SMALL_LEVEL = """\
format: 1
name: Trial
start: {room: porch, x: -40, y: 11}
rooms:
  porch:
    cave: [[[-100, 70], [-100, 0], [120, 0]], [[-100, 70], [120, 70]]]
    enemies: [{kind: bat, x: 0, y: 55, vx: 1}]
    exits: {right: den}
  den:
    cave: [[[-120, 0], [80, 0], [80, 70], [-120, 70]]]
    miner: {x: -40, y: 6}
    exits: {left: porch}
"""


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if a test skips needlessly")


class NoSkips:
    """Fails the run for a skipped test or module, unless no package holds what it needs."""

    def __init__(self):
        self.skipped = []

    def pytest_runtest_logreport(self, report):
        if report.skipped and "unpackaged" not in report.keywords:
            self.skipped.append(report.nodeid)

    pytest_collectreport = pytest_runtest_logreport

    def pytest_sessionfinish(self, session):
        if self.skipped:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        for name in dict.fromkeys(self.skipped):
            terminalreporter.line(f"FAILED {name} - it was skipped", red=True)


def pytest_configure(config):
    if config.getoption("no_skips"):
        config.pluginmanager.register(NoSkips())


@pytest.fixture(scope="session", autouse=True)
def user_data(tmp_path_factory):
    """Keeps the tests' scores, runs and trusted folders out of the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.delenv("HERO_TRUST", raising=False)
        yield


@pytest.fixture
def run_hero(capsys, monkeypatch, tmp_path):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hero", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shipped():
    return load_project()


@pytest.fixture
def small(tmp_path):
    """Make the test's folder a `classic` project of one level, which `walk.yaml` solves."""
    for name in "sprites.yaml", "sounds.yaml", "tuning.yaml":
        text = (SHIPPED / name).read_text().replace("default: normal", "default: classic")
        (tmp_path / name).write_text(text)
    (tmp_path / "game.yaml").write_text("format: 1\ntitle: Trial\nlevels: [trial.yaml]\n")
    (tmp_path / "trial.yaml").write_text(SMALL_LEVEL)
    walk = "format: 1\nlevel: 1\ninputs: [10 idle, 3 up, 12 laser, 130 right]\n"
    (tmp_path / "walk.yaml").write_text(walk)
    return tmp_path


@pytest.fixture
def grow(small):
    """Give that project so many levels of 3.7 KB each. `whole.yaml` plays them all."""

    def spare_room(rng, name):
        ramps = [[[-118, rng.randint(-99, -90)], [rng.randint(70, 118), 80]] for _ in range(4)]
        ramps = [[[x, y + 3 * n] for x, y in ramp] for n, ramp in enumerate(ramps)]
        return f"  {name}: {{cave: {ramps}}}\n"

    def make(count):
        rng, names = random.Random(1), [f"level{number}.yaml" for number in range(1, count + 1)]
        for number, name in enumerate(names):
            spares = "".join(spare_room(rng, f"spare{index}") for index in range(7))
            (small / name).write_text(SMALL_LEVEL.replace(" 70]", f" {70 + number}]") + spares)
        (small / "game.yaml").write_text(f"format: 1\ntitle: Trial\nlevels: {names}\n")
        whole = f"format: 1\ninputs: [5 idle, 2 laser, {count * 420} right]\n"
        (small / "whole.yaml").write_text(whole)
        return small

    return make


@pytest.fixture
def rewrite():
    """Change some text in a file, which must hold it."""

    def change(path, old, new):
        text = path.read_text()
        assert old in text
        path.write_text(text.replace(old, new, 1))

    return change


@pytest.fixture(scope="session")
def effort():
    """HERO_FUZZ=100 makes the random tests run a hundred times as long."""
    return int(os.environ.get("HERO_FUZZ", "1"))


@pytest.fixture
def own_game(tmp_path, monkeypatch):
    """Make the test's folder a trusted game of some Python, and of YAML files by their stems."""
    monkeypatch.setenv("HERO_TRUST", "1")

    def write(python, folder=tmp_path, **files):
        folder.mkdir(exist_ok=True)
        (folder / "play.py").write_text(python)
        for stem, text in {"game": "format: 1\ntitle: Own\nrules: play.py\n", **files}.items():
            (folder / f"{stem}.yaml").write_text(text)
        return folder

    return write
