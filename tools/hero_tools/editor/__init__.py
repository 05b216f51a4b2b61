"""The desktop editor. docs/editor.md is its manual.

The document is the text of the project's files. Every edit splices that text and is one step of
undo, and every widget then draws itself again from the text, so no widget holds anything that
could be lost. Checks, builds and searches run in worker processes, on the unsaved text.

model                        the texts, the edits and the background jobs; no Qt
context, theme               what all widgets share
parts, form, dialogs         small widgets, panes of properties, and questions
drawing                      the canvas and its tools, which levels and sprites share
levels, sprites, sounds      the panels that edit
emulator                     the panel that runs and debugs
shell                        the window round them: menus, saving, and starting up
"""
