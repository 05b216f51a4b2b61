"""The window round the panels.

A window shows one project, and another project gets another window. The shell owns what outlasts
a panel: the menus, the status line, and the duty never to lose unsaved work.

start, welcome          starting up, and choosing a project
window, menus, status   the frame
saver, outputs          saving and recovering; exports
memory                  the window as it was left
source                  a file as text
"""
