"""`hero check` on a project as a whole, and what `hero solve --save` must not destroy."""

from pathlib import Path

import pytest

from transpile.errors import SourceError

CLASSIC, WHOLE = Path("solutions/trial.classic.yaml"), Path("solutions/whole-game.yaml")


@pytest.fixture(autouse=True)
def solved(small, run_hero):
    """One preset's solution is stored, and the others' are absent."""
    CLASSIC.parent.mkdir()
    CLASSIC.write_text(f"preset: classic\n{Path('walk.yaml').read_text()}")


def causes(run_hero):
    result = run_hero("check", "--json")
    assert result.status == bool(result.json["problems"])
    return [f"{Path(each['file']).name}: {each['cause']}" for each in result.json["problems"]]


def test_it_says_what_it_checked_and_what_it_skipped(run_hero):
    printed = run_hero("check").out
    assert "Checked 1 level, 1 solution, the cartridge's build." in printed
    assert "Skipped the whole game, which has no script yet." in printed
    assert "Skipped the whole game, the demo and the build" in run_hero("check", "1").out


@pytest.mark.parametrize(("inputs", "words"), [("5 idle", "the ending"), ("5 idel", "'idel'")])
def test_the_whole_game_is_played_though_a_solution_is_absent(run_hero, inputs, words):
    WHOLE.write_text(f"format: 1\ninputs: [{inputs}]\n")
    (cause,) = causes(run_hero)
    assert cause.startswith("whole-game.yaml") and words in cause


def test_a_solution_left_behind_is_a_problem_but_a_drafts_is_not(run_hero, rewrite):
    Path("new.yaml").write_text(Path("trial.yaml").read_text())
    rewrite(Path("game.yaml"), "trial.yaml", "new.yaml")
    assert causes(run_hero) == []
    assert "Skipped 1 script in solutions/" in run_hero("check").out
    Path("trial.yaml").unlink()
    (cause,) = causes(run_hero)
    assert "no level's file is called 'trial'" in cause
    CLASSIC.rename("solutions/new.fierce.yaml")
    (cause,) = causes(run_hero)
    assert "no preset is called 'fierce'" in cause


def test_the_player_may_not_die_in_the_demo(run_hero, rewrite):
    """The solution works, but goes on after the rescue, into the next level."""
    Path("next.yaml").write_text(Path("trial.yaml").read_text())
    rewrite(Path("game.yaml"), "[trial.yaml]", "[trial.yaml, next.yaml]\ndemo: 1")
    assert causes(run_hero) == []
    rewrite(CLASSIC, "130 right", "130 right, 900 quit")
    assert causes(run_hero) == [
        "game.yaml: the player dies in the demo under classic, in 'porch' of level 2"
    ]


def test_a_project_that_cannot_be_built_is_a_problem(run_hero, monkeypatch):
    def too_big(*_, **__):
        raise SourceError("ROM is 9 bytes over")

    monkeypatch.setattr("hero_tools.cartridge.build", too_big)
    assert causes(run_hero) == ["game.yaml: the cartridge cannot be built: ROM is 9 bytes over"]


@pytest.mark.parametrize("path", [CLASSIC, WHOLE])
def test_saving_shows_a_typing_error_and_keeps_the_file(run_hero, rewrite, path):
    rewrite(Path("tuning.yaml"), "default:", "default: classic #")
    path.write_text(text := "format: 1\nlevel: 1\ninputs:\n  - 25 rihgt\n")
    result = run_hero("solve", "--save", "--preset", "classic")
    assert (result.status, path.read_text()) == (2, text)
    assert f"{path}:4: unknown control 'rihgt'" in result.err


def test_saving_keeps_a_persons_broken_solution_beside_the_new_one(run_hero):
    for number in 1, 2:
        CLASSIC.write_text(text := f"format: 1\nlevel: 1\ninputs: [{number} idle]\n")
        assert run_hero("solve", "--save", "--preset", "classic").status == 0
        assert Path(f"solutions/trial.classic.{number}.bak").read_text() == text
    assert causes(run_hero) == []
