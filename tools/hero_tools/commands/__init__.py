"""One module for each `hero` command.

Each imports what it needs inside its function, so `hero --help` stays quick.
"""
