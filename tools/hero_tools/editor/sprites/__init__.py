"""The sprite `panel`: a frame's `canvas`, and the `facts` of what it comes to."""
