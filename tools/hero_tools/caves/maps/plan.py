"""Where each level lies on a sheet."""

from __future__ import annotations

import math
from collections.abc import Sequence

from hero_tools.caves.maps.marks import Sheet


def pack(sheets: Sequence[Sheet]) -> Sheet:
    """Several sheets as one, in reading order, in rows that make it somewhat wider than tall."""
    width = math.sqrt(2 * sum(sheet.width * sheet.height for sheet in sheets))
    whole = Sheet(0, 0)
    left = top = 0.0
    for sheet in sheets:
        if left and left + sheet.width > width:
            left, top = 0, whole.height
        whole.groups += [((left + x, top + y), marks) for (x, y), marks in sheet.groups]
        left += sheet.width
        whole.width, whole.height = max(whole.width, left), max(whole.height, top + sheet.height)
    return whole
