import json

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from hero_tools.cli import app
from hero_tools.errors import UsageError


@pytest.fixture
def shot(folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "run.yaml").write_text("format: 1\nlevel: 1\ninputs: [9 up]\n")
    return lambda words: CliRunner().invoke(
        app, ["shot", "run.yaml", *words.split()], catch_exceptions=False
    )


def test_a_film_ends_on_the_picture_of_its_last_frame(shot):
    assert shot("-o film.gif --from 3 --size 200").stdout == "film.gif: frames 3 to 9\n"
    assert json.loads(shot("-o end.png --size 200 --json").stdout)["frame"] == 9
    with Image.open("film.gif") as film, Image.open("end.png") as end:
        assert (film.n_frames, film.info["duration"]) == (4, 40)
        film.seek(3)
        miss = np.abs(np.asarray(film.convert("L"), int) - np.asarray(end.convert("L"), int))
    assert miss.max() <= 9  # half a step between 16 shades


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--frame 10", "it has 9 frames, so no frame 10"),
        ("--from 12", "it has 9 frames, so no frame 12"),
        ("--from 5 --frame 4", "--from 5 comes after --frame 4"),
    ],
)
def test_frames_that_are_not_there_are_named(shot, words, cause):
    with pytest.raises(UsageError, match=cause):
        shot(f"-o film.gif {words}")


@pytest.mark.parametrize("name", ["end.png", "film.gif"])
def test_the_colour_overlay_makes_the_top_row_amber_and_the_bottom_one_green(shot, name):
    shot(f"-o {name} --size 200 --colour")
    with Image.open(name) as image:
        pixels = np.asarray(image.convert("RGB"), int)
    assert [rows.sum(axis=(0, 1)).argmax() for rows in (pixels[:18], pixels[-16:])] == [0, 1]
