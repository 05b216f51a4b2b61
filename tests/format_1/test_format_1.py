"""Files that release 0.1.0 wrote, which every later version must open whole.

Never record these again: a failure here means that users' files would break.
"""

import hashlib
import shutil
from pathlib import Path

import pytest

from hero_py.content import load_project
from hero_tools.play.keeping import HighScore

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def project(tmp_path):
    shutil.copytree(HERE / "project", tmp_path, dirs_exist_ok=True)


def test_the_solutions_still_solve(run_hero):
    result = run_hero("check", "--json")
    assert (result.status, result.json["problems"]) == (0, [])
    assert [level["solutions"] for level in result.json["levels"]] == [
        {"classic": "solved", "gentle": "solved"}
    ] * 2


def test_the_state_in_every_trace_still_holds(run_hero):
    result = run_hero("golden", "check", "--state-only", "--json")
    assert (result.json["traces"], result.json["failures"]) == (9, [])


def test_content_that_the_user_left_alone_is_not_blamed(run_hero, monkeypatch):
    """The kit builds rooms and sounds otherwise now, so the hashes that 0.1.0 took differ."""
    monkeypatch.setattr("hero_py.rules.score.MINER_POINTS", 2000)
    result = run_hero("golden", "check", "golden/rescue.yaml", "--state-only", "--json")
    (failure,) = result.json["failures"]
    assert failure["cause"].startswith("the rules or the content changed")
    assert "score was written at score.py:" in failure["cause"]


def test_high_scores_are_found(tmp_path, monkeypatch):
    monkeypatch.setattr("hero_tools.play.keeping.data_folder", lambda: tmp_path)
    Path(tmp_path, "scores").mkdir()
    for name in "shipped", hashlib.sha256(bytes(tmp_path.resolve())).hexdigest()[:16]:
        shutil.copy(HERE / "high-score.txt", tmp_path / "scores" / f"{name}.txt")
    assert [HighScore(load_project(folder)).best for folder in (None, tmp_path)] == [12345] * 2
