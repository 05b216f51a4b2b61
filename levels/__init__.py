"""The level panel.

The panel knows which room shows. After each edit it makes a new view of that room and hands it to
every part, and the parts keep nothing else of the document.

panel                  which room shows
level_list, level_map  the list of levels, and a level's map
canvas, palette        the room, and the tools to draw it with
painting               how figures and routes look, on the canvas and the map alike
details                the properties of the game, the level and the room
outline_picker         the shared outlines, as pictures
findings, solving      the meters and the problems; the solver's buttons
replay                 the bar on which a run is played and scrubbed
"""
