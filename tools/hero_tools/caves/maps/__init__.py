"""Whole levels, drawn as maps.

plan      where each level lies on a sheet
rock      which of a room is open cave
things    how each thing looks, and where it goes
chart     a level as marks: caves, things, routes and names
marks     the marks, and how they become SVG or PNG
"""

from hero_tools.caves.maps.chart import Overlay, chart
from hero_tools.caves.maps.marks import Sheet, write_sheet
from hero_tools.caves.maps.plan import pack

__all__ = ["Overlay", "Sheet", "chart", "pack", "write_sheet"]
