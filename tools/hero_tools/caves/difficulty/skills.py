"""How well each model player sees, thinks and presses keys. Times are in frames of 20 ms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skill:
    """A model player's limits. Each error is the standard deviation of a normal distribution."""

    name: str
    reaction: range
    """From a picture to the first key that answers it. Each run draws one value."""
    jitter: float
    """The error in the moment at which a key goes down, and in that at which it comes up."""
    shortest_tap: int
    """No key stays down, or up, for less."""
    place_error: float
    """In units: how far the model misjudges where hazards are."""
    speed_error: float
    """As a share of their speed: how far it misjudges how fast they come."""
    margin: int
    """In units: the room that it likes to leave between itself and a hazard."""
    horizon: int
    """How many moves it thinks ahead."""


NEWCOMER = Skill("newcomer", range(14, 19), 3, 5, 2.5, 0.2, 12, 6)
PRACTISED = Skill("practised", range(10, 14), 2, 4, 1.5, 0.1, 12, 7)
EXPERT = Skill("expert", range(8, 11), 1, 3, 1, 0.05, 12, 7)
SKILLS = {skill.name: skill for skill in (PRACTISED, NEWCOMER, EXPERT)}
