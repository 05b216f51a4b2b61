"""The editor without its window.

The `Workspace` holds the files' texts, and undo is an earlier text. Everything else here is a
short-lived view of those texts, made afresh after each edit: it reads leniently, so that a faulty
file can still be mended, and its methods make edits through the workspace.

workspace, recovery     the texts with their history and rules, and the copy that outlives a crash
figures, polylines      what a canvas shows; moving a selection, and cutting and joining lines
campaign, level, room   the list of levels; a level's rooms and exits; a room as figures
passages, fitting       digging an exit, and finding the outlines that suit a room
travel, appearance      how far a thing goes, and how it looks
declared                the sprites and sounds that the rules declare
sprite, sound           one frame as figures, and one cue as notes
references, svg         the images to trace over, and drawings from and to other programs
locating                from a problem's line to the figure that is written there
jobs, checks, replays   the work of other processes: builds and searches, checks, and runs to watch
turntable               the cartridge that shows one sprite
"""
