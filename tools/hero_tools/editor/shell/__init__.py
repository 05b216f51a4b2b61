"""The window round the panels.

start, welcome          starting up, and choosing a project
window, menus, status   the frame
keeper, outputs         saving and recovering; exports
source                  a file as text
"""
