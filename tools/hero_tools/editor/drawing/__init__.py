"""The canvas and its tools, which levels and sprites share.

brush, view           painting in units, on a plane that pans and zooms
canvas, tools         figures and their selection, and what the mouse does to them
toolbox, properties   the row of tools, and the panes beside the canvas
"""
