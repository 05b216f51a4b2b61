"""Whether two things meet. Each is an upright box about its centre, and touching is not meeting."""

from hero_py.kit.pen import Sprite
from hero_py.kit.widths import u16


def overlap(x: int, y: int, other_x: int, other_y: int, across: u16, up: u16) -> bool:
    """Whether two boxes overlap, whose half-widths add up to `across` and half-heights to `up`."""
    return apart(x, other_x) < across and apart(y, other_y) < up


def sprites_overlap(one: Sprite, x: int, y: int, other: Sprite, other_x: int, other_y: int) -> bool:
    """Whether the boxes of two sprites overlap, each at its place."""
    across, up = one.half_width + other.half_width, one.half_height + other.half_height
    return overlap(x, y, other_x, other_y, across, up)


def apart(one: int, other: int) -> u16:
    """The distance between two places on one axis."""
    return one - other if one > other else other - one
