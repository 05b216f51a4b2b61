import shutil

import pytest

from hero_py.content import SHIPPED, ContentError, load_project

EXAMPLE = """\
format: 1
name: First descent
start: {room: top, x: -60, y: 11}
rooms:
  top:
    cave:                                  # solid polylines
      - [[-110, 80], [-110, 0], [20, 0], [20, -100]]
      - [[60, -100], [60, 0], [110, 0], [110, 80]]
    walls: [{left: -10, right: 0, bottom: 0, top: 100}]
    enemies: [{kind: bat, x: 40, y: 50, vx: 1}]
    exits: {down: pit}                     # left, right, up, down
  pit:
    cave: [[[20, 100], [20, 0], [-100, 0], [-100, -60], [60, -60], [60, 100]]]
    miner: {x: -80, y: -54}
    exits: {up: top}
"""


def make_project(folder):
    for name in "sprites", "sounds", "tuning":
        shutil.copy(SHIPPED / f"{name}.yaml", folder)
    (folder / "game.yaml").write_text("format: 1\ntitle: Test\nlevels: [one.yaml]\ndemo: 1\n")
    (folder / "one.yaml").write_text(EXAMPLE)
    return folder


@pytest.fixture(scope="session")
def example():
    return EXAMPLE


@pytest.fixture
def folder(tmp_path):
    """A project of one level, to spoil."""
    return make_project(tmp_path.resolve())


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return load_project(make_project(tmp_path_factory.mktemp("project")))


@pytest.fixture(scope="session")
def read(project):
    """A level from its text."""
    return lambda text: project.with_level_file("level.yaml", text).levels[0]


@pytest.fixture(scope="session")
def problems():
    """The `line: cause` of each problem that a call raises."""

    def listed(call, *arguments):
        with pytest.raises(ContentError) as caught:
            call(*arguments)
        return [f"{problem.line}: {problem.cause}" for problem in caught.value.problems]

    return listed
