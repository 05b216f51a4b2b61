"""The editor without its window.

The `Workspace` holds the files' texts, and undo is an earlier text. Everything else here is a
short-lived view of those texts, made afresh after each edit: it reads leniently, so that a faulty
file can still be mended, and its methods make edits through the workspace.

workspace, recovery     the texts with their history, and the copy that outlives a crash
figures                 what a canvas shows, and what can be done to a selection
campaign, level         the list of levels; a level's rooms and exits
room, sprite            the two things that are drawn, as figures
appearance, references  how a thing looks, and the images to trace over
locating                from a problem's line to the figure that is written there
jobs                    the slow work that worker processes do
turntable               the cartridge that shows one sprite
"""
