"""The level panel.

The panel knows which room shows. After each edit it makes a new view of that room and hands it to
every part, and the parts keep nothing else of the document.

panel                  which room shows
level_list, level_map  the list of levels, and a level's map
canvas, palette        the room, and the tools to draw it with
details                the properties of the room and its level
findings               the meters, the problems and the solver
"""
