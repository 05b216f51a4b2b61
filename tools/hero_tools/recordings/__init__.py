"""Recordings: scripts that know what they were made on, and what their player saw.

Inputs alone replay exactly only until the game is changed. So a recording also holds the state
after every frame, by the names of its fields. A report reads those states and runs no rules, so it
tells what really happened. A replay is compared with them frame by frame, so it counts as stale
only when it behaves differently. Fingerprints of the rules, the tuning and the levels are kept
just to say what has changed, and to find a level again after the levels have been reordered.

    states       many states, as compressed blocks
    hooks        what all this asks of a game
    history      one recording, read against the project as it is now
    replay       one run of a file, made ready for `hero play --replay`
    collecting   a folder of files from strangers
"""
