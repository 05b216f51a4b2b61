"""The kit in your own pytest suite. Installing the package gives every suite the `hero` fixture.

def test_level_one_is_as_it_was(hero):
    hero.check_golden("golden/level-1.yaml")
"""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from hero_tools.hooks import Row
    from hero_tools.playback import Playback

Tuning = Mapping[str, float | str]


class Kit:
    """Runs scripts in a project: by default the nearest at or above `base`.

    A script's path is taken from `base`. `preset` and `tuning` override the script's own.
    """

    def __init__(self, base: Path, project: Path | None = None, updating: bool = False) -> None:
        self.base, self.project, self.updating = base, project, updating

    def trace(
        self,
        script: str | Path,
        on: str = "python",
        preset: str | None = None,
        tuning: Tuning | None = None,
    ) -> list[Row]:
        """The rows of `hero trace`, on `python` or on `rom`."""
        from hero_tools.trace import rows

        playback = self._open(script, preset, tuning)
        return list(rows(playback, playback.machine(on, strict=True)))

    def check_lockstep(
        self,
        script: str | Path,
        preset: str | None = None,
        tuning: Tuning | None = None,
        state_only: bool = False,
    ) -> None:
        """Fail the test if Python and the cartridge differ in state, picture or sound."""
        from hero_tools.lockstep import LockstepOptions, lockstep

        outcome = lockstep(
            self._open(script, preset, tuning), LockstepOptions(state_only=state_only)
        )
        if outcome.difference:
            pytest.fail(f"{script}: {outcome}", pytrace=False)

    def check_golden(self, script: str | Path, state_only: bool = False) -> None:
        """Fail the test if a script leaves its golden trace. `--hero-update` records it first.

        With `state_only`, the picture and all sound are neither recorded nor compared.
        """
        from hero_tools import golden
        from hero_tools.wording import listed

        playback = self._open(script)
        if self.updating:
            golden.update(playback, state_only)
        verdict = golden.check(playback, state_only)
        if verdict.failure:
            pytest.fail(f"{script}: {verdict.failure}", pytrace=False)
        if verdict.unrecorded:
            skipped = f"its trace lacks {listed(verdict.unrecorded)}, so those were not checked"
            warnings.warn(f"{script}: {skipped}", stacklevel=2)

    def _open(
        self, script: str | Path, preset: str | None = None, tuning: Tuning | None = None
    ) -> Playback:
        from hero_tools.selection import find_project, open_script, with_frames

        settings = [f"{name}={value}" for name, value in (tuning or {}).items()]
        path = self.base / script
        playback = open_script(path, self.project or find_project([self.base]), preset, settings)
        with_frames(playback.script)
        return playback


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("hero")
    group.addoption("--hero-project", type=Path, metavar="DIR", help="The project to play.")
    group.addoption("--hero-update", action="store_true", help="Record golden traces afresh.")


@pytest.fixture
def hero(request: pytest.FixtureRequest) -> Kit:
    """Runs scripts that lie beside the test's file, in Python and on the cartridge."""
    option = request.config.getoption
    return Kit(request.path.parent, option("--hero-project"), option("--hero-update"))
