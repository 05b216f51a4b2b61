"""The level panel.

panel             which room shows
roster, plan      the list of levels, and a level's map
canvas, palette   the room, and the tools to draw it with
details           the properties of the room and its level
findings          the meters, the problems and the solver
"""
