"""Tells a player at once that rules which run in Python would not build.

What the translator refuses is often state outside the declared fields: a global, an attribute with
no annotation, Python's own `random`. That also escapes rewinds and recordings, so it should not
wait for `hero build`. Each version of the rules is translated in another process, as play goes on.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from hero_py.ruleset import Ruleset
from hero_tools.terminal import say
from hero_tools.workers import BackgroundWorker
from transpile.errors import SourceError


class TranslationCheck:
    """Follows the rules that a window plays."""

    def __init__(self) -> None:
        self.refusal = ""
        """Why the latest rules do not translate, in one line, once that is known."""
        self._rules: Ruleset | None = None
        self._results: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._worker = BackgroundWorker(self._results.put)

    def follow(self, rules: Ruleset) -> None:
        """Start on these rules if they are new, and take any result."""
        if rules is not self._rules and not rules.shipped:
            self._rules, self.refusal = rules, ""
            self._worker.submit(partial(_translate, rules), failed=self._refused)
        while not self._results.empty():
            self._results.get()()

    def close(self) -> None:
        """Stop for good."""
        self._worker.close()

    def _refused(self, error: Exception) -> None:
        say(f"These rules play, but will not build:\n{error}")
        if isinstance(error, SourceError):
            self.refusal = f"Will not build: {Path(error.file).name}:{error.line}: {error.cause}"


def _translate(rules: Ruleset) -> None:
    from hero_tools.cartridge.translating import translation

    translation(rules)
