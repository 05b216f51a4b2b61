"""The sprite panel.

A sprite is a list of frames, and a letter of the font is treated as a sprite of one frame. The
`panel` knows which frame shows, its `canvas` is the drawing that levels use too, and `facts` says
what the frame costs the beam.
"""
