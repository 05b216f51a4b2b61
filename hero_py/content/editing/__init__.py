"""Changing a YAML file as its author would, so that comments, layout and anchors stay.

A caller parses a text into plain data, changes a copy of that data, and asks `rewrite` for the
text that says it. `tree` gives the data, and where each value is written. `splicing` compares the
old data with the new and replaces only the characters that differ, and `spelling` writes the
values that are new. The result is parsed again and must say what was asked, or nothing changes.
The editor and the tuner both write files this way.
"""
