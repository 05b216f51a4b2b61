"""The game's rules: the only game logic anywhere, run by CPython and translated for the 6809.

To read them in one sitting:

    tuning, atlas, cues          what a game is made of; it lies in ROM
    state                        all that changes; it lies in RAM
    world                        one frame, screen by screen
    player, weapons, hazards     what moves
    collision, rooms, score      what they run into, where they go and what they earn
    scene, effects, hud, screens what is seen

They keep to the subset in docs/python-subset.md.
"""
