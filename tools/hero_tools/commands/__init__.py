"""One module for each `hero` command, and `options` for what they share.

Each imports what it needs inside its function, so `hero --help` stays quick.
"""
