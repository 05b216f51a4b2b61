"""The files that only a game of caves has: levels, outlines, and the art of its things."""
