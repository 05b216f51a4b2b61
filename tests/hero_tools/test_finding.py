"""Which project a command uses, from wherever it is run."""

from pathlib import Path

import pytest


@pytest.fixture
def broken(tmp_path_factory, small, monkeypatch):
    """A project with a fault that gives it away, seen from a folder outside it."""
    (small / "tuning.yaml").write_text("format: 1\nthis_is_mine: 1\n")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    return small


@pytest.mark.parametrize(
    "command",
    [
        "build -o {}/hero.bin",
        "build --engine {}",
        "check {}/trial.yaml",
        "check --map {}/map.svg",
        "diff {}/walk.yaml",
        "export {}/src",
        "golden check {}/walk.yaml",
        "play --record {}/run.yaml",
        "play --replay {}/walk.yaml",
        "profile {}/walk.yaml",
        "shot {}/walk.yaml -o end.svg",
        "solve {}/trial.yaml",
        "sweep gravity=1 --csv {}/grid.csv",
        "trace {}/walk.yaml",
        "tune {}/trial.yaml",
        "view3d {}/trial.yaml",
    ],
)
def test_a_path_leads_to_its_project_which_is_named(run_hero, broken, command):
    result = run_hero(*(word.format(broken) for word in command.split()))
    assert (result.status, "this_is_mine" in result.err) == (2, True)
    assert f"Project: {broken}" in result.err


@pytest.mark.parametrize("command", ["build", "check", "diff", "golden check", "play", "solve"])
def test_a_subfolder_belongs_to_its_project(run_hero, broken, monkeypatch, command):
    (broken / "a/b").mkdir(parents=True)
    monkeypatch.chdir(broken / "a/b")
    assert "this_is_mine" in run_hero(*command.split()).err


def test_an_output_does_not_take_a_command_out_of_its_project(run_hero, broken, monkeypatch):
    Path("game.yaml").write_text("format: 1\nthis_is_another: 1\n")
    assert "this_is_another" in run_hero("build", "-o", broken / "hero.bin").err
