"""The canvas and its tools, which levels and sprites share."""
