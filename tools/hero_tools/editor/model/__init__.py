"""The editor without its window. The document is the files' texts, and undo is an earlier text.

tree, splicing        a text as plain data, and changed data as the least change of that text
spelling, spots       how new values are written, and what is written on a line
workspace, recovery   the texts with their history, and the copy that outlives a crash
figures               what a canvas shows, and what can be done to a selection
campaign, level       the list of levels; a level's rooms and exits
room, sprite          the two things that are drawn, as figures
likeness, references  how a thing looks, and the images to trace over
lanes, jobs           slow work, in other processes
turntable             the cartridge that shows one sprite
running, listing      a game or a cartridge under the debugger
"""
