import pytest

from hero_py.content import SHIPPED, load_project

GAME = "format: 1\ntitle: Trial\nlevels: [one.yaml, two.yaml]\n"
LEVEL = """\
format: 1
name: Shaft
start: {room: top, x: -60, y: 11}
rooms:
  top:
    cave:
      - [[-110, 80], [-110, 0], [20, 0], [20, -100]]
      - [[60, -100], [60, 0], [110, 0], [110, 80]]
    walls: [{left: -10, right: 0, bottom: 0, top: 100}]
    enemies: [{kind: bat, x: 40, y: 50, vx: 1}]
    exits: {down: pit}
  pit:
    cave: [[[20, 100], [20, 0], [-100, 0], [-100, -60], [60, -60], [60, 100]]]
    miner: {x: -80, y: -54}
    exits: {up: top}
"""


@pytest.fixture
def folder(tmp_path):
    """A project of two small levels, with the shipped art and sounds, under `classic`."""
    folder = tmp_path / "my caves"
    folder.mkdir()
    for name in "sprites.yaml", "sounds.yaml", "tuning.yaml":
        text = (SHIPPED / name).read_text().replace("default: normal", "default: classic")
        (folder / name).write_text(text)
    for name, text in {"game": GAME, "one": LEVEL, "two": LEVEL}.items():
        (folder / f"{name}.yaml").write_text(text)
    return folder


@pytest.fixture
def project(folder):
    return load_project(folder)


@pytest.fixture
def edit(folder):
    """Changes some text in one of the project's files."""

    def edit(name, old, new):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new))

    return edit


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """No test opens a real window, makes a noise, or touches the user's scores."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("hero_tools.play.keeping.data_folder", lambda: tmp_path / "data")
    return tmp_path / "data"
