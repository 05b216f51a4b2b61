"""The desktop editor. docs/editor.md is its manual.

model      the project's texts, the commands that change them, and what runs them; no Qt
desk, theme, parts, form     what all widgets share
drawing    the canvas and its tools, which levels and sprites share
levels, sprites, emulator    the three panels
shell      the window round them: menus, saving, and starting up
"""
