"""What recordings ask of a game beyond its rules, with answers that suit any game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from hero_py.content import Project, Script
from hero_py.content.presets import spelt
from hero_py.content.recordings import Facts
from hero_py.layout import Values
from hero_py.ruleset import KIT, Content
from hero_tools.hooks import Ingredient, hooks_for
from hero_tools.recordings.states import Table
from hero_tools.wording import listed


class Topic(NamedTuple):
    """Some facts of what a run is made on."""

    name: str
    values: Mapping[str, str]
    when: tuple[str, int] | None = None
    """A field and a value. A recording holds the topic only if its state ever had that value."""


class RecordingHooks:
    """The hooks of a game of which nothing is known but its declarations."""

    index_fields: Sequence[str] = ()
    """Those that hold an index into the content. The `when` of a topic names one of them."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.layout = project.rules.layout
        self.general = hooks_for(project)
        self.fields = tuple(
            field.name
            for field in self.layout.fields
            if not (field.memo or self.general.is_sound(field.name))
        )
        """Those that a recording keeps. A game can go on without the others."""

    def topics(self, content: Content) -> Iterator[Topic]:
        """All that a run of this content may be made on."""
        yield Topic("game", {"title": self.project.title})
        yield from self._fingerprints
        yield from self.tunings(content)

    def tunings(self, content: Content) -> Iterator[Topic]:
        """The topics that spell the tuning out."""
        yield Topic("tuning", spelt(self.project.rules.first_tuning(content)))

    def changes(self, made_on: Facts, content: Content) -> Iterator[str]:
        """In words, how the game differs from the one that a recording was made on."""
        now = {topic.name: topic.values for topic in self.topics(content)}
        if differing(made_on, now, "game"):
            yield f"the game was called {made_on['game']['title']}"
        if files := differing(made_on, now, "rules"):
            yield f"the rules changed ({listed(files)})"
        yield from (self._ingredients[name].changed for name in differing(made_on, now, "content"))
        yield from retuned(made_on.get("tuning", {}), now.get("tuning", {}))

    def is_seen(self, field: str) -> bool:
        """Whether a replay in which this field differs has parted from what the player saw."""
        return True

    def in_play(self, table: Table) -> Table:
        """Some states, with zeros for whatever does not matter in each."""
        return table

    def renumbered(self, table: Table, made_on: Facts) -> Table:
        """Recorded states, with the indexes that the content now has. What is gone is -1."""
        return table

    def resumed(self, state: Table, made_on: Facts, content: Content) -> Values:
        """A recorded state, as near as can be now. Raises LookupError if play cannot go on."""
        return tuple(state.tolist())

    def in_words(self, state: Table, made_on: Facts | None) -> str:
        """How things stand in a recorded state, or with no `made_on`, in one of the present."""
        row = self.general.describe(tuple(state.tolist()))
        return "with " + ", ".join(f"{key} {row[key]}" for key in self.general.main_keys())

    @cached_property
    def _ingredients(self) -> Mapping[str, Ingredient]:
        return self.general.ingredients(Script(level=1))

    @cached_property
    def _fingerprints(self) -> Sequence[Topic]:
        # This loads the toolchain, which a window should not wait for.
        from hero_tools.golden.fingerprints import digest, of_content

        rules = self.project.rules
        texts = {name: rules.text_of(path) for name, path in rules.files.items()}
        texts["kit"] = "".join(path.read_text("utf-8") for path in sorted(KIT.glob("*.py")))
        hashes = {name: digest(text.encode()) for name, text in texts.items()}
        return Topic("rules", hashes), Topic("content", of_content(self._ingredients))


def differing(then: Facts, now: Facts, topic: str) -> list[str]:
    """The names that both have in a topic, with other values."""
    before = then.get(topic, {})
    return [name for name, text in now[topic].items() if before.get(name, text) != text]


def retuned(then: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    """In words, how a tuning has changed."""
    for name, text in now.items():
        if then.get(name, text) != text:
            yield f"{name} was {then[name]} and is now {text}"
