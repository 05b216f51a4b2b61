"""The sound panel.

A sound is a row of notes for one of the chip's three channels. The `roll` draws them with time
across and pitch upward, and the `panel` has the list of cues, the numbers, and the playing.
"""
