"""The canvas and its tools, which levels and sprites share.

A canvas shows a sheet, which is a room or a frame of a sprite, as a tuple of figures. A tool turns
the mouse into a new tuple, which the canvas shows during a drag and stores as one edit at its end.

painter, view         painting in units, on a plane that pans and zooms
canvas, tools         figures and their selection, and what the mouse does to them
handles               the grips that scale, turn and stretch
importing             SVG files, in and out
toolbox, properties   the row of tools, and the panes beside the canvas
"""
